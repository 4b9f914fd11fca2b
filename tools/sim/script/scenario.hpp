// Runs a scenario: a short TOML file of a start, key presses and what should come of them.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace stackrun::sim {

inline constexpr int scenario_version = 1;

struct ScenarioResult {
  std::string json;  ///< The final state, on one line.
  std::string text;  ///< The same for a person.
  int expectations = 0;
  std::vector<std::string> differences;  ///< From `[expect]`.
};

/// Is given the state after each tick, as a line of JSON.
using Tracer = std::function<void(const std::string& json)>;

/// Throws an exception that names the file and what is wrong with it.
ScenarioResult run_scenario(const std::filesystem::path& file, const Tracer& trace = {});

}  // namespace stackrun::sim
