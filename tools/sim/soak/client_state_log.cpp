#include "tools/sim/soak/client_state_log.hpp"

#include <fmt/format.h>

namespace stackrun::sim {

void ClientStateLog::record(int client, std::uint32_t match, int index, const modes::World& world) {
  by_match_and_tick_.insert({{match, world.tick()}, {client, index, world}});
}

std::string ClientStateLog::first_desync(std::span<const wire::Replay> server_replays) const {
  std::vector<Cues> cues;
  for (std::uint32_t match = 1; match <= server_replays.size(); ++match) {
    const wire::Replay& replay = server_replays[match - 1];
    for (wire::ReplayCursor cursor(replay); cursor.tick() < replay.last_tick;) {
      cursor.step(cues);
      for (auto [entry, end] = by_match_and_tick_.equal_range({match, cursor.tick()}); entry != end;
           ++entry) {
        const Entry& logged = entry->second;
        const modes::World& real = cursor.match().worlds.at(logged.index);
        // A seat that was taken again on this very tick no longer has the world that was logged.
        if (real.tick() != cursor.tick() || real == logged.world) continue;
        return fmt::format("client {} first differs in match {}, world {}, at tick {}, {}", logged.client,
                           match, logged.index, cursor.tick().count, logged.world.first_difference(real));
      }
    }
  }
  return {};
}

}  // namespace stackrun::sim
