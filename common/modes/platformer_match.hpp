// What the platformer's modes share: making a world from a setup, and seating players in a shared one.
#pragma once

#include "common/modes/referee.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::modes {

/// A race and an arena end at the setup's time limit, counted from tick zero.
World make_platformer_world(const Setup& setup, platformer::Contest contest, Tick start);

inline const platformer::World& platformer_world(const Table& table, int index) {
  return table.worlds[index].as<platformer::World>();
}

/// Lets runners in and out of the one world, and never ends the match.
class DoorKeeper : public Referee {
 public:
  void join(Table& table, int seat) override;
  void leave(Table& table, int seat) override;
  void observe(Table& /*table*/, int /*world*/, const Cue& /*cue*/) override {}
  void judge(Table& /*table*/) override {}
};

}  // namespace stackrun::modes
