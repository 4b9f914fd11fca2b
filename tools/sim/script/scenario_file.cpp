#include "tools/sim/script/scenario_file.hpp"

#include <sstream>

#include <toml++/toml.h>

#include "tools/sim/script/text_file.hpp"

namespace stackrun::sim {

using nlohmann::json;

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

std::invalid_argument wrong_value(const std::string& key, const std::string& wanted, const json& value) {
  return std::invalid_argument(key + " must be " + wanted + ", not " +
                               value.dump(-1, ' ', true).substr(0, 100));
}

ScenarioFile::ScenarioFile(const std::string& toml_text) {
  // toml++ limits how deep values nest, but not dotted keys, which it then walks recursively.
  constexpr int most_dots = 1000;
  for (const std::string& line : lines_of(toml_text)) {
    if (std::ranges::count(line, '.') > most_dots)
      throw std::invalid_argument("a line has more than 1000 dots");
  }
  try {
    std::stringstream text;
    text << toml::json_formatter(toml::parse(toml_text));
    values_ = json::parse(text);
  } catch (const toml::parse_error& error) {
    throw std::invalid_argument("line " + std::to_string(error.source().begin.line) + ": " +
                                std::string(error.description()));
  }
}

const json& ScenarioFile::value(const std::string& key) {
  static const json missing;
  read_.insert(key);
  return values_.contains(key) ? values_.at(key) : missing;
}

void ScenarioFile::require(const std::string& key) const {
  if (!values_.contains(key)) throw std::invalid_argument("the key " + key + " is missing");
}

int ScenarioFile::integer(const std::string& key, int fallback, int least, int most) {
  const json& given = value(key);
  if (given.is_null()) return fallback;
  if (given.is_number_integer() && given >= least && given <= most) return given.get<int>();
  throw wrong_value(key, "a whole number from " + std::to_string(least) + " to " + std::to_string(most),
                    given);
}

bool ScenarioFile::flag(const std::string& key, bool fallback) {
  const json& given = value(key);
  if (!given.is_null() && !given.is_boolean()) throw wrong_value(key, "true or false", given);
  return given.is_null() ? fallback : given.get<bool>();
}

std::string ScenarioFile::text(const std::string& key) {
  const json& given = value(key);
  if (!given.is_null() && !given.is_string()) throw wrong_value(key, "text in quotes", given);
  return given.is_null() ? "" : given.get<std::string>();
}

std::vector<std::string> ScenarioFile::texts(const std::string& key) {
  const json& given = value(key);
  if (given.is_null()) return {};
  if (!given.is_array() ||
      !std::all_of(given.begin(), given.end(), [](const json& one) { return one.is_string(); })) {
    throw wrong_value(key, "a list of texts in quotes", given);
  }
  return given.get<std::vector<std::string>>();
}

int ScenarioFile::choice(const std::string& key, int fallback, std::span<const std::string_view> words) {
  const json& given = value(key);
  if (given.is_null()) return fallback;
  std::string wanted;
  for (int index = 0; index < std::ssize(words); ++index) {
    const std::string word(words[index]);
    if (lower_case(given.is_string() ? given.get<std::string>() : given.dump()) == lower_case(word))
      return index;
    wanted += (index == 0 ? "\"" : " or \"") + word + "\"";
  }
  throw wrong_value(key, wanted, given);
}

void ScenarioFile::check_all_read() const {
  for (const auto& entry : values_.items()) {
    if (read_.contains(entry.key())) continue;
    std::string known;
    for (const std::string& key : read_) known += " " + key;
    throw std::invalid_argument("this mode has no key " + entry.key() + "; its keys are" + known);
  }
}

}  // namespace stackrun::sim
