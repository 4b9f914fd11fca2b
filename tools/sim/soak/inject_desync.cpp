#include "tools/sim/soak/inject_desync.hpp"

#include <stdexcept>

namespace stackrun::sim {

void inject_desync(modes::World& world) {
  Numbers numbers = world.save();
  for (std::int64_t& number : numbers) {
    modes::World changed = world;
    ++number;
    if (changed.load(numbers) && changed.first_difference(world).find("score:") != std::string::npos) {
      world = changed;
      return;
    }
    --number;
  }
  throw std::logic_error("This world has no score to change.");
}

}  // namespace stackrun::sim
