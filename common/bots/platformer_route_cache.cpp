#include "common/bots/platformer_route_cache.hpp"

#include <algorithm>
#include <array>

#include "common/bots/bot.hpp"

namespace stackrun::bots {
namespace {

constexpr int steps_per_slice = 6000;
constexpr int max_slices = 3600;
constexpr int max_search_nodes = 30'000;
constexpr std::size_t max_search_bytes = 20 * 1024 * 1024;
constexpr std::size_t max_unused_plans = 16;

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

/// About how many times dearer a step is than on a level in which nothing moves.
int step_weight(const platformer::CompiledLevel& level) {
  return 1 + static_cast<int>(8 * level.props.size() + level.platforms.size() + level.walkers.size()) / 16;
}

SearchOptions search_options_for(const RouteCache::Plan& plan) {
  // Round figures and not sizeof, so that every compiler plans the same route.
  const platformer::CompiledLevel& level = *plan.compiled_level;
  const std::size_t node_bytes =
      640 + 64 * level.props.size() + 4 * level.checkpoints.size() + level.coins.size() / 8;
  SearchOptions options = search_options_by_skill[plan.skill - 1];
  options.max_nodes = std::min(max_search_nodes, static_cast<int>(max_search_bytes / node_bytes));
  return options;
}

}  // namespace

std::shared_ptr<const RouteCache::Plan> RouteCache::plan_for(
    const std::shared_ptr<const platformer::CompiledLevel>& compiled_level, int skill, std::uint64_t seed) {
  for (const std::shared_ptr<Plan>& plan : plans_) {
    if (plan->skill == skill && plan->compiled_level->level == compiled_level->level &&
        plan->compiled_level->config == compiled_level->config) {
      return plan;
    }
  }
  const auto is_unused = [](const std::shared_ptr<Plan>& plan) { return plan.use_count() == 1; };
  if (std::cmp_greater_equal(std::ranges::count_if(plans_, is_unused), max_unused_plans))
    plans_.erase(std::ranges::find_if(plans_, is_unused));
  return plans_.emplace_back(std::make_shared<Plan>(Plan{compiled_level, skill, seed}));
}

bool RouteCache::advance() {
  const auto wanted = std::ranges::find_if(
      plans_, [](const std::shared_ptr<Plan>& plan) { return !plan->done && plan.use_count() > 1; });
  if (wanted == plans_.end()) {
    planner_.reset();
    return false;
  }
  Plan& plan = **wanted;
  if (!planner_ || in_progress_.lock() != *wanted) {
    planner_.emplace(plan.compiled_level, search_options_for(plan), plan.seed);
    in_progress_ = *wanted;
    slices_done_ = 0;
  }
  if (auto moves = planner_->advance(steps_per_slice / step_weight(*plan.compiled_level))) {
    finish(plan, *std::move(moves));
  } else if (++slices_done_ >= max_slices) {
    finish(plan, {});
  }
  return true;
}

void RouteCache::finish(Plan& plan, std::vector<Move> moves) {
  plan.moves = std::move(moves);
  plan.done = true;
  planner_.reset();
}

}  // namespace stackrun::bots
