// A player that is a program. It sees what a person would see and answers with key presses.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "common/modes/mode.hpp"

namespace stackrun::bots {

/// 1 is a beginner and 5 is superhuman.
inline constexpr int max_skill = 5;

/// A simulated player for load tests, and not an opponent. It searches very little, and
/// keeps the pace that figures are quoted at: two pieces, or six key changes, a second.
inline constexpr int stand_in_skill = 0;

class RouteCache;

class Bot {
 public:
  virtual ~Bot() = default;

  /// Called before each step, and appends that tick's input. The world is a prediction, which a rollback
  /// may have changed since the last call. A bot counts nodes, never time, so a game repeats from its seed.
  virtual void act(const modes::World& world, std::vector<Input>& inputs) = 0;
  /// False for one whose `act` is cheap, and must not be skipped to save time.
  virtual bool searches() const { return true; }
};

std::unique_ptr<Bot> make_tetris_bot(const modes::Setup& setup, int seat, int skill, std::uint64_t seed);
std::unique_ptr<Bot> make_platformer_bot(const modes::Setup& setup, int seat, int skill, std::uint64_t seed,
                                         RouteCache* routes);

/// The bot for the setup's mode. A racer plans for itself, unless it is given `routes`, which must outlive it
/// and which the caller then advances.
std::unique_ptr<Bot> make_bot(const modes::Setup& setup, int seat, int skill, std::uint64_t seed,
                              RouteCache* routes = nullptr);

}  // namespace stackrun::bots
