#include "common/bots/platformer_route.hpp"

#include "common/modes/platformer_match.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::bots {
namespace {

constexpr int slice_steps = 100'000;

FinishingRun record(platformer::World world, std::vector<Move> moves) {
  FinishingRun route;
  Cues cues;
  for (MovePlayer player(std::move(moves)); !player.done() && world.players[0].alive(); world.step(cues)) {
    std::vector<Input> inputs;
    player.play(world.players[0].controls.held, 0, inputs);
    for (const Input& input : inputs) {
      route.inputs.push_back({world.clock_ticks, input});
      world.apply(input, cues);
    }
  }
  route.finish_ticks = world.run.finish_ticks;
  return route;
}

}  // namespace

RoutePlanner::RoutePlanner(std::shared_ptr<const platformer::CompiledLevel> compiled_level,
                           const SearchOptions& search_options, std::uint64_t seed)
    : start_(platformer::make_world(std::move(compiled_level))),
      field_(*start_.compiled_level, platformer::level_box(start_.level()), start_.compiled_level->finishes),
      search_options_(search_options),
      random_{seed} {}

std::optional<std::vector<Move>> RoutePlanner::advance(int steps) {
  if (!search_) {
    if (!field_.advance(steps)) return std::nullopt;  // A tile costs about as much as a step.
    const auto estimate = [this](const platformer::World& world) {
      return field_.distance_px(world.players[0].runner.body.box);
    };
    search_.emplace(start_, 0, estimate, search_options_, random_.next());
    return std::nullopt;
  }
  if (status_ == Search::Status::searching) {
    status_ = search_->advance(steps);
    if (status_ == Search::Status::found) moves_ = search_->best_moves();
    return std::nullopt;
  }
  if (!search_->free_nodes(steps / 2)) return std::nullopt;
  if (status_ == Search::Status::found) return moves_;
  search_.reset();
  status_ = Search::Status::searching;
  search_options_ = {.move_ticks = random_.between(2, 5),
                     .heuristic_weight_percent = random_.between(150, 400),
                     .revisit_cost_ticks = random_.between(4, 40),
                     .max_nodes = search_options_.max_nodes};
  return std::nullopt;
}

std::optional<FinishingRun> find_route(std::shared_ptr<const platformer::Level> level,
                                       const RouteOptions& options) {
  platformer::Config config = modes::race_config;
  config.classic = options.classic;
  const auto compiled_level = platformer::compile_level(std::move(level), config);
  if (compiled_level->finishes.empty()) return std::nullopt;
  RoutePlanner planner(compiled_level, {.max_nodes = 200'000}, options.seed);
  for (int steps_left = options.max_steps; steps_left > 0; steps_left -= slice_steps) {
    if (auto moves = planner.advance(slice_steps))
      return record(platformer::make_world(compiled_level), std::move(*moves));
  }
  return std::nullopt;
}

}  // namespace stackrun::bots
