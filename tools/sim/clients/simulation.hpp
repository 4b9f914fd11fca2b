// Simulated clients and a server together in one process, on a virtual clock: `stackrun-sim run`.
#pragma once

#include <ostream>

#include "tools/sim/clients/client_pool.hpp"
#include "tools/sim/clients/replay_summary.hpp"
#include "tools/sim/virtual/virtual_connection.hpp"

namespace stackrun::sim {

struct SimulationOptions {
  ClientPlan plan;
  NetworkConditions conditions;
  int ticks = 3600;                 ///< From when everybody has begun to play.
  std::ostream* replays = nullptr;  ///< Gets every match, as one replay file.
  std::function<void(int ticks_done)> on_progress;
};

struct SimulationResult {
  ReplaySummary summary;
  ClientPool::Totals totals;
  double down_bytes_per_second = 0;  ///< For each player.
  /// How far the first player's clock was ahead of its room's, at the median of all ticks.
  double lead_ms = 0;
};

/// Throws std::exception if a player is refused or closed, or if a replay does not verify.
SimulationResult simulate(const SimulationOptions& simulation);

}  // namespace stackrun::sim
