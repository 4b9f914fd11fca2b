// Finds the first tick at which a client's state differed from the server's.
#pragma once

#include <map>
#include <span>

#include "common/wire/replay.hpp"

namespace stackrun::sim {

/// Every confirmed state of every client, tick by tick.
class ClientStateLog {
 public:
  void record(int client, std::uint32_t match, int index, const modes::World& world);
  /// `server_replays` are the room's matches in order. Names the client, world, tick and field, or gives
  /// nothing.
  std::string first_desync(std::span<const wire::Replay> server_replays) const;

 private:
  struct Entry {
    int client = 0;
    int index = 0;
    modes::World world;
  };
  std::multimap<std::pair<std::uint32_t, Tick>, Entry> by_match_and_tick_;
};

}  // namespace stackrun::sim
