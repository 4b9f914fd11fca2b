// Finds a run that finishes a race level.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "common/bots/platformer_distance_field.hpp"
#include "common/bots/platformer_search.hpp"

namespace stackrun::bots {

struct TimedInput {
  int tick = 0;  ///< From the run's start. It is applied before that tick's step.
  Input input;

  bool operator==(const TimedInput&) const = default;
};

struct FinishingRun {
  std::vector<TimedInput> inputs;
  int finish_ticks = 0;
};

struct RouteOptions {
  bool classic = false;
  int max_steps = 50'000'000;  ///< Of the world, before giving up. That is some ten seconds of work.
  std::uint64_t seed = 1;
};

/// A run without a death, though not the fastest. The same level and options give the same run. Nothing
/// means that none was found, which does not prove that there is none. The level must have no problems.
std::optional<FinishingRun> find_route(std::shared_ptr<const platformer::Level> level,
                                       const RouteOptions& options = {});

/// The work of `find_route` in slices. When a search fails it starts another, with shorter moves and no
/// pauses.
class RoutePlanner {
 public:
  RoutePlanner(std::shared_ptr<const platformer::CompiledLevel> compiled_level,
               const SearchOptions& search_options, std::uint64_t seed);
  RoutePlanner(const RoutePlanner&) = delete;
  RoutePlanner& operator=(const RoutePlanner&) = delete;

  /// Works for about `steps` steps of the world, and gives the moves from a run's start once it has them.
  std::optional<std::vector<Move>> advance(int steps);

 private:
  platformer::World start_;
  DistanceField field_;
  SearchOptions search_options_;
  Random random_;
  std::optional<Search> search_;
  Search::Status status_ = Search::Status::searching;
  std::vector<Move> moves_;
};

}  // namespace stackrun::bots
