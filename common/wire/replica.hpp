// A copy of a match, built from the server's stream.
#pragma once

#include <vector>

#include "common/modes/referee.hpp"
#include "proto/replay.pb.h"

namespace stackrun::wire {

/// Clients and replays each keep one, and apply updates to its worlds. Every method checks its message and
/// throws ProtocolError.
struct Replica {
  explicit Replica(const pb::Snapshot& snapshot,
                   std::shared_ptr<const platformer::Level> known_level = nullptr);

  /// Gives the world that starts anew, if seats have worlds of their own.
  std::optional<int> apply(const pb::SeatTaken& message);
  void apply(const pb::Standings& message);
  void apply(const pb::Results& message);
  /// Any of those three.
  std::optional<int> apply(const pb::ReplayEntry& entry);

  modes::Setup setup;
  std::vector<modes::World> worlds;
  std::vector<bool> present;
  std::vector<modes::Standing> standings;
};

/// One hash for all of a match's worlds.
std::uint64_t hash_worlds(std::span<const modes::World> worlds);

Tick decode_tick(std::int32_t count);

}  // namespace stackrun::wire
