#include "server/host/settings.hpp"

#include <sstream>

#include <boost/algorithm/string.hpp>
#include <toml++/toml.h>

#include "common/net/small_file.hpp"
#include "common/text/clean.hpp"
#include "server/host/variables.hpp"

namespace stackrun::host {
namespace {

namespace fs = std::filesystem;

struct RawValue {
  std::string value;
  std::string origin;  ///< Completes "from ...".
};
using RawValues = std::map<std::string, RawValue>;

const Setting* find_setting(const std::string& name) {
  const auto found = std::ranges::find(setting_table(), name, &Setting::name);
  return found == setting_table().end() ? nullptr : &*found;
}

std::string printable(std::string_view text) { return text::clean_text(text, 80); }

/// The same text as the command line would carry.
std::string text_of(const toml::node& node) {
  if (const auto* const text = node.as_string()) return text->get();
  if (const auto* const number = node.as_integer()) return std::to_string(number->get());
  std::ostringstream out;
  if (const toml::array* const list = node.as_array()) {
    for (const toml::node& item : *list) out << (&item == &list->front() ? "" : ",") << text_of(item);
  } else {
    out << toml::node_view<const toml::node>(node);
  }
  return out.str();
}

RawValues read_file(const fs::path& file) {
  const auto place = [&](const toml::source_region& source) {
    return file.string() + ", line " + std::to_string(source.begin.line);
  };
  const std::string text = net::read_small_file(file);
  if (text.find('\0') != std::string::npos) {
    throw std::runtime_error(file.string() + " is not UTF-8 text; save it again as UTF-8.");
  }
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    // The parser's own message may quote a password.
    throw std::runtime_error(place(error.source()) + ", column " +
                             std::to_string(error.source().begin.column) +
                             " is not valid TOML; write each setting once, in UTF-8, as in port = 7450 or "
                             "tls = \"on\".");
  }
  RawValues values;
  for (const auto& [key, node] : table) {
    const std::string name = boost::replace_all_copy(
        boost::to_lower_copy(std::string(key.str()), std::locale::classic()), "_", "-");
    const Setting* const setting = find_setting(name);
    if (setting == nullptr || node.is_table()) {
      throw std::runtime_error(place(key.source()) + ": there is no setting \"" + printable(key.str()) +
                               "\"; stackrun-server --help lists them, and they take no [section].");
    }
    RawValue raw{text_of(node), place(key.source())};
    if (setting->kind == Setting::Kind::path && !raw.value.empty()) {
      raw.value = (file.parent_path() / raw.value).string();
    }
    if (!values.emplace(name, raw).second)
      throw std::runtime_error(raw.origin + ": " + name + " is set twice.");
  }
  return values;
}

/// Sources are added in order of precedence, here and later, and none overwrites an earlier one.
RawValues given_values(const std::map<std::string, std::string>& command_line, const Variables& variables) {
  RawValues values;
  for (const auto& [name, value] : command_line)
    values.emplace(name, RawValue{value, "the option --" + name});
  for (const auto& [name, value] : variables.by_setting) {
    values.emplace(name, RawValue{value, "the environment variable " + variable_for(name)});
  }
  return values;
}

Settings apply(const RawValues& values) {
  Settings settings = default_settings();
  for (const auto& [name, raw] : values) {
    const Setting* const setting = find_setting(name);
    const std::string value = boost::trim_copy(raw.value, std::locale::classic());
    if (setting == nullptr || setting->read(settings, value)) continue;
    const bool secret = setting->kind == Setting::Kind::secret;
    throw std::runtime_error("The setting " + name + ", from " + raw.origin + ", must be " +
                             setting->allowed + (secret ? "." : ", not \"" + printable(value) + "\"."));
  }
  return settings;
}

}  // namespace

Settings read_settings(const std::map<std::string, std::string>& command_line,
                       const Environment& environment) {
  Variables variables = read_variables(environment);
  RawValues values = given_values(command_line, variables);
  const fs::path default_file = apply(values).data_dir / "server.toml";
  if (const auto named = values.find("config"); named != values.end()) {
    values.merge(read_file(boost::trim_copy(named->second.value)));
  } else if (std::error_code unreadable; fs::exists(default_file, unreadable)) {
    values.merge(read_file(default_file));
  }

  Settings settings = apply(values);
  if (!settings.tls_key.empty() && settings.tls_certificate.empty()) {
    throw std::runtime_error("The setting tls-key, from " + values.at("tls-key").origin +
                             ", needs tls-certificate too.");
  }
  settings.warnings = std::move(variables.warnings);
  return settings;
}

fs::path find_data_dir(const std::map<std::string, std::string>& command_line,
                       const Environment& environment) try {
  return read_settings(command_line, environment).data_dir;
} catch (const std::runtime_error&) {
  const RawValues values = given_values(command_line, read_variables(environment));
  if (values.contains("config") && !values.contains("data-dir")) throw;
  return apply(values).data_dir;
}

SettingChanges prepare_reload(const Settings& current, Settings& wanted) {
  SettingChanges changes;
  for (const Setting& setting : setting_table()) {
    const bool same = setting.kind == Setting::Kind::secret ? current.password == wanted.password
                                                            : setting.show(current) == setting.show(wanted);
    if (same) continue;
    (setting.needs_restart ? changes.need_restart : changes.applied).push_back(setting.name);
    if (setting.needs_restart) setting.read(wanted, setting.show(current));
  }
  return changes;
}

}  // namespace stackrun::host
