// The routes that racing bots follow. Bots of one skill on one level share a route, which is planned once.
#pragma once

#include <list>

#include "common/bots/platformer_route.hpp"

namespace stackrun::bots {

/// It plans one route at a time, each with bounded work and memory.
class RouteCache {
 public:
  struct Plan {
    std::shared_ptr<const platformer::CompiledLevel> compiled_level;
    int skill = 0;
    std::uint64_t seed = 0;
    bool done = false;
    std::vector<Move> moves;  ///< None if the planner gave up.
  };

  /// A plan that is not done is worked on as long as somebody holds it.
  std::shared_ptr<const Plan> plan_for(const std::shared_ptr<const platformer::CompiledLevel>& compiled_level,
                                       int skill, std::uint64_t seed);
  /// Plans for a millisecond or so. Gives false if there was nothing to plan.
  bool advance();

 private:
  void finish(Plan& plan, std::vector<Move> moves);

  std::list<std::shared_ptr<Plan>> plans_;  ///< Oldest first.
  std::weak_ptr<Plan> in_progress_;
  std::optional<RoutePlanner> planner_;
  int slices_done_ = 0;
};

}  // namespace stackrun::bots
