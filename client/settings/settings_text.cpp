#include "client/settings/settings_text.hpp"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/ranges.h>
#include <toml++/toml.h>

#include "client/platform/keys.hpp"

namespace stackrun::settings {
namespace {

/// The section and range of every game's hint counter.
constexpr Option hint_counter{.section = "play", .max = 999};

std::string hint_counter_name(modes::Game game) {
  return fmt::format("{}_hints_left", modes::info_of(game).name);
}

class Reader {
 public:
  ParsedSettings read(const toml::table& root) {
    const toml::node* version = root.get("version");
    if (version != nullptr && version->value<int>() != format_version) {
      report(*version, fmt::format("version must be the number {} for this Stackrun", format_version));
      return parsed_;
    }
    for (const auto& [name, node] : root) read_top(name.str(), node);
    return parsed_;
  }

 private:
  void report(const toml::node& node, const std::string& cause) {
    const auto line = node.source().begin.line;
    if (!parsed_.problem.empty() && line >= problem_line_) return;
    problem_line_ = line;
    parsed_.problem = fmt::format("line {}: {}", line, cause);
  }

  void read_top(std::string_view name, const toml::node& node) {
    Settings& settings = parsed_.settings;
    if (name == "version") return;
    if (name == "name") return read_text(name, node, settings.name);
    if (name == "solo_mode") return read_text(name, node, settings.solo_mode);
    if (name == "recent_servers") {
      settings.recent_servers = read_list(name, node, max_recent_servers);
      return;
    }
    if (!node.is_table()) return report(node, fmt::format("there is no setting \"{}\"", name));
    for (const auto& [inner, value] : *node.as_table()) {
      name == "keys" ? read_layout(inner.str(), value) : read_option(name, inner.str(), value);
    }
  }

  void read_text(std::string_view name, const toml::node& node, std::string& text) {
    if (!node.is_string()) return report(node, fmt::format("{} must be text in quotes", name));
    text = node.as_string()->get();
  }

  std::vector<std::string> read_list(std::string_view name, const toml::node& node, std::size_t most) {
    if (node.is_string()) return {node.as_string()->get()};
    const toml::array* list = node.as_array();
    if (list == nullptr || list->size() > most) {
      report(node, fmt::format("{} must be a list of at most {} names in quotes", name, most));
      return {};
    }
    std::vector<std::string> texts(list->size());
    for (std::size_t index = 0; index < texts.size(); ++index) read_text(name, (*list)[index], texts[index]);
    std::erase(texts, "");
    return texts;
  }

  void read_option(std::string_view section, std::string_view name, const toml::node& node) {
    for (const modes::Game game : modes::all_games()) {
      if (section != hint_counter.section || name != hint_counter_name(game)) continue;
      if (const auto number = read_number(name, node, hint_counter))
        parsed_.settings.hints_left[game] = *number;
      return;
    }
    const auto option = std::ranges::find_if(
        option_table(), [&](const Option& each) { return each.section == section && each.name == name; });
    if (option == option_table().end()) {
      return report(node, fmt::format("there is no setting \"{}\" in [{}]", name, section));
    }
    const Option::Field field = option->field(parsed_.settings);
    if (bool* const* flag = std::get_if<bool*>(&field)) {
      if (!node.is_boolean()) return report(node, fmt::format("{} must be true or false", name));
      **flag = node.as_boolean()->get();
      return;
    }
    if (const auto number = read_number(name, node, *option)) *std::get<int*>(field) = *number;
  }

  std::optional<int> read_number(std::string_view name, const toml::node& node, const Option& limits) {
    const std::optional<int> number = node.is_number() ? node.value<int>() : std::nullopt;
    if (number && limits.allows(*number)) return number;
    report(node, fmt::format("{} must be {}a whole number from {} to {}", name,
                             limits.zero_means.empty() ? "" : "0 or ", limits.min, limits.max));
    return std::nullopt;
  }

  void read_layout(std::string_view name, const toml::node& node) {
    const auto layout = static_cast<int>(std::ranges::find(layout_names, name) - layout_names.begin());
    if (layout == layout_count || !node.is_table()) {
      return report(node, fmt::format("the sections under [keys] are {}", fmt::join(layout_names, ", ")));
    }
    for (const auto& [action, keys] : *node.as_table()) read_keys(layout, action.str(), keys);
  }

  void read_keys(int layout, std::string_view name, const toml::node& node) {
    const auto info = std::ranges::find(action_table(), name, &ActionInfo::name);
    if (info == action_table().end() || !is_in_layout(info->group, layout)) {
      return report(node, fmt::format("there is no action \"{}\" in [keys.{}]", name, layout_names[layout]));
    }
    Bindings& bindings = parsed_.settings.bindings;
    bindings.clear(layout, info->action);
    for (const std::string& typed : read_list(name, node, max_keys_per_action)) {
      if (const auto key = platform::find_key(typed)) {
        bindings.bind(layout, info->action, *key);
      } else {
        report(node, fmt::format("there is no key called \"{}\"", typed));
      }
    }
  }

  ParsedSettings parsed_;
  toml::source_index problem_line_ = 0;
};

template <class Texts>
toml::array list_of(const Texts& texts) {
  toml::array list;
  for (const auto& text : texts) list.push_back(text);
  return list;
}

}  // namespace

ParsedSettings parse_settings(std::string_view toml) {
  try {
    return Reader().read(toml::parse(toml));
  } catch (const toml::parse_error& error) {
    return {.problem = fmt::format("line {}: {}", error.source().begin.line, error.description())};
  }
}

std::string to_toml(Settings settings) {
  std::ostringstream out;
  out << std::boolalpha << "version = " << format_version << '\n';
  out << toml::table{{"name", settings.name},
                     {"solo_mode", settings.solo_mode},
                     {"recent_servers", list_of(settings.recent_servers)}}
      << '\n';
  std::string_view section;
  for (const Option& option : option_table()) {
    if (std::exchange(section, option.section) != option.section) out << "\n[" << section << "]\n";
    std::visit([&](const auto* value) { out << option.name << " = " << *value << '\n'; },
               option.field(settings));
  }
  for (const auto& [game, left] : settings.hints_left)
    out << hint_counter_name(game) << " = " << left << '\n';
  for (int layout = 0; layout < layout_count; ++layout) {
    out << "\n[keys." << layout_names[layout] << "]\n";
    for (const ActionInfo& info : action_table()) {
      if (!is_in_layout(info.group, layout)) continue;
      out << info.name << " = " << list_of(settings.bindings.keys(layout, info.action)) << '\n';
    }
  }
  return out.str();
}

}  // namespace stackrun::settings
