// The options and the output that several commands share.
#pragma once

#include <chrono>

#include <nlohmann/json.hpp>

#include "common/modes/mode.hpp"
#include "tools/sim/app/command.hpp"

namespace stackrun::sim {

/// --mode, --level and --rule NAME=VALUE.
void add_game_options(CLI::App& app, const modes::Mode*& mode, modes::Rules& rules);

using Report = nlohmann::ordered_json;
/// One line of JSON, or else one `name: value` line for each figure.
void print(const Report& report, bool json);

/// Tells standard error how far a long command is. One that ends within a few seconds says nothing.
class Progress {
 public:
  Progress(std::string unit, std::int64_t total) : unit_(std::move(unit)), total_(total) {}
  void operator()(std::int64_t done);

 private:
  std::string unit_;
  std::int64_t total_;
  std::chrono::steady_clock::time_point last_printed_ = std::chrono::steady_clock::now();
};

}  // namespace stackrun::sim
