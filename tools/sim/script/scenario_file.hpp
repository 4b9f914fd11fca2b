// The keys of a scenario file, read with their types and ranges checked.
#pragma once

#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace stackrun::sim {

std::string lower_case(std::string text);

/// Every reader gives the fallback for a missing key, and throws std::invalid_argument for a wrong value.
class ScenarioFile {
 public:
  explicit ScenarioFile(const std::string& toml_text);

  /// Null if the key is missing.
  const nlohmann::json& value(const std::string& key);
  void require(const std::string& key) const;

  int integer(const std::string& key, int fallback, int least, int most);
  bool flag(const std::string& key, bool fallback);
  std::string text(const std::string& key);
  std::vector<std::string> texts(const std::string& key);
  /// The index of one of `words`, in either case.
  int choice(const std::string& key, int fallback, std::span<const std::string_view> words);

  /// Throws for a key that nothing has read, which is most likely misspelt.
  void check_all_read() const;

 private:
  nlohmann::json values_;
  std::set<std::string> read_;
};

/// The error for a key whose value is not `wanted`.
std::invalid_argument wrong_value(const std::string& key, const std::string& wanted,
                                  const nlohmann::json& value);

}  // namespace stackrun::sim
