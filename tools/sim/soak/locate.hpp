// Finds where a client's idea of a match first left the server's.
#pragma once

#include <map>
#include <span>

#include "common/wire/replay.hpp"

namespace stackrun::sim {

/// Every state that the clients believed, tick by tick.
class Beliefs {
 public:
  void note(int client, std::uint32_t match, int index, const modes::World& world);
  /// `truth` is the room's matches in order. Names the client, world, tick and field, or gives nothing.
  std::string first_mistake(std::span<const wire::Replay> truth) const;

 private:
  struct Belief {
    int client = 0;
    int index = 0;
    modes::World world;
  };
  std::multimap<std::pair<std::uint32_t, Tick>, Belief> by_match_and_tick_;
};

}  // namespace stackrun::sim
