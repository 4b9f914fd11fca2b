// What happened in recorded matches, found by playing them again.
#pragma once

#include <span>
#include <string>

#include "common/wire/replay.hpp"

namespace stackrun::sim {

struct ReplaySummary {
  std::uint64_t hash = 0;  ///< Of the final state of every match, in order.
  int matches = 0;
  int matches_finished = 0;
  std::int64_t ticks = 0;
  std::int64_t pieces = 0;
  std::int64_t attacks = 0;  ///< Tetris clears that sent or cancelled lines, and knockouts of rival runners.

  void add(const wire::Replay& replay);
  std::string hash_text() const;
};

}  // namespace stackrun::sim
