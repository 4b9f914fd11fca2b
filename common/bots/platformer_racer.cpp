// A bot that races. It waits at the start while it plans a whole run, then restarts and plays it.
#include <array>

#include "common/bots/platformer_bot.hpp"
#include "common/bots/platformer_route.hpp"

namespace stackrun::bots {
namespace {

constexpr int steps_per_call = 6000;
constexpr int racer_nodes = 30'000;

/// By skill, from 1.
constexpr std::array<SearchOptions, max_skill> search_options_by_skill = {{
    {.move_ticks = 6,
     .heuristic_weight_percent = 300,
     .revisit_cost_ticks = 12,
     .dash_cost_ticks = 90,
     .pause_ticks = 45,
     .pause_every_ticks = 40},
    {.move_ticks = 6,
     .heuristic_weight_percent = 250,
     .revisit_cost_ticks = 10,
     .dash_cost_ticks = 70,
     .pause_ticks = 25,
     .pause_every_ticks = 60},
    {.move_ticks = 5,
     .heuristic_weight_percent = 200,
     .revisit_cost_ticks = 8,
     .dash_cost_ticks = 50,
     .pause_ticks = 12,
     .pause_every_ticks = 90},
    {.move_ticks = 5, .heuristic_weight_percent = 150, .revisit_cost_ticks = 6, .dash_cost_ticks = 20},
    {.move_ticks = 4, .heuristic_weight_percent = 100, .revisit_cost_ticks = 4},
}};

class Racer final : public Bot {
 public:
  Racer(int skill, std::uint64_t seed) : search_options_(search_options_by_skill[skill - 1]), seed_(seed) {
    search_options_.max_nodes = racer_nodes;
  }

  void act(const modes::World& any_world, std::vector<Input>& inputs) override {
    const auto& world = any_world.as<platformer::World>();
    const platformer::Player& self = world.players[0];
    if (world.best.finish_ticks > 0 || world.compiled_level->finishes.empty()) return;
    if (!route_) return plan(world);
    // A run that was planned cannot fail by itself, but input can be lost or come late.
    if (run_.done() || !self.alive()) {
      inputs.insert(inputs.end(), {{0, Key::release_all}, {0, Key::retry, true}, {0, Key::retry, false}});
      run_ = MovePlayer(*route_);
      return run_.play(0, 0, inputs);
    }
    run_.play(self.controls.held, 0, inputs);
  }

 private:
  void plan(const platformer::World& world) {
    if (!planner_) planner_.emplace(world.compiled_level, search_options_, seed_);
    route_ = planner_->advance(steps_per_call);
    if (route_) planner_.reset();
  }

  SearchOptions search_options_;
  std::uint64_t seed_;
  std::optional<RoutePlanner> planner_;
  std::optional<std::vector<Move>> route_;
  MovePlayer run_;
};

}  // namespace

std::unique_ptr<Bot> make_racer(int skill, std::uint64_t seed) {
  return std::make_unique<Racer>(skill, seed);
}

}  // namespace stackrun::bots
