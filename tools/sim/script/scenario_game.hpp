// One game's part in running a scenario: its own keys, and the state that it prints.
#pragma once

#include <filesystem>
#include <memory>

#include "common/modes/match.hpp"
#include "tools/sim/script/scenario_file.hpp"

namespace stackrun::sim {

class ScenarioGame {
 public:
  virtual ~ScenarioGame() = default;

  virtual int players() const = 0;
  virtual std::span<const Key> keys() const = 0;
  /// The input's `player` is its seat.
  virtual void apply(const Input& input) = 0;
  virtual void step() = 0;
  virtual nlohmann::json state() const = 0;
  /// Rewrites an expectation that has several spellings as `state` would print it.
  virtual void normalise(nlohmann::json& /*expected*/) const {}
};

/// `setup` has its mode and rules.
std::unique_ptr<ScenarioGame> make_tetris_game(ScenarioFile& settings, modes::Setup setup,
                                               std::uint64_t seed);
/// A level's file is relative to `folder`.
std::unique_ptr<ScenarioGame> make_platformer_game(ScenarioFile& settings, modes::Setup setup,
                                                   std::uint64_t seed, const std::filesystem::path& folder);

}  // namespace stackrun::sim
