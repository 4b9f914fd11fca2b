#include "tools/sim/soak/inject_desync.hpp"

#include <stdexcept>

namespace stackrun::sim {
namespace {

/// Clients check a hash each second, so a difference that lasts two is noticed.
bool still_differ_later(modes::World first, modes::World second) {
  Cues cues;
  for (int tick = 0; tick < 2 * ticks_per_second; ++tick) {
    first.step(cues);
    second.step(cues);
  }
  return first != second;
}

}  // namespace

void inject_desync(modes::World& world) {
  Numbers numbers = world.save();
  for (std::int64_t& number : numbers) {
    modes::World changed = world;
    ++number;
    if (changed.load(numbers) && changed.tick() == world.tick() && still_differ_later(changed, world)) {
      world = changed;
      return;
    }
    --number;
  }
  throw std::logic_error("No change to this world lasts.");
}

}  // namespace stackrun::sim
