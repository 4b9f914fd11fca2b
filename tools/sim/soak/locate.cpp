#include "tools/sim/soak/locate.hpp"

#include <fmt/format.h>

namespace stackrun::sim {

void Beliefs::note(int client, std::uint32_t match, int index, const modes::World& world) {
  by_match_and_tick_.insert({{match, world.tick()}, {client, index, world}});
}

std::string Beliefs::first_mistake(std::span<const wire::Replay> truth) const {
  std::vector<Cues> cues;
  for (std::uint32_t match = 1; match <= truth.size(); ++match) {
    const wire::Replay& replay = truth[match - 1];
    for (wire::ReplayCursor cursor(replay); cursor.tick() < replay.last_tick;) {
      cursor.step(cues);
      for (auto [entry, end] = by_match_and_tick_.equal_range({match, cursor.tick()}); entry != end;
           ++entry) {
        const Belief& belief = entry->second;
        const modes::World& real = cursor.match().worlds.at(belief.index);
        // A seat that was taken again on this very tick no longer has the world that was believed in.
        if (real.tick() != cursor.tick() || real == belief.world) continue;
        return fmt::format("client {} first differs in match {}, world {}, at tick {}, {}", belief.client,
                           match, belief.index, cursor.tick().count, belief.world.first_difference(real));
      }
    }
  }
  return {};
}

}  // namespace stackrun::sim
