#include "common/modes/platformer_match.hpp"

namespace stackrun::modes {

using platformer::Contest;
using platformer::EventKind;

World make_platformer_world(const Setup& setup, Contest contest, Tick start) {
  const platformer::Rules rules = {.contest = contest,
                                   .classic = setup.rules.tuning == 1,
                                   .score_limit = contest == Contest::arena ? setup.rules.score_limit : 0};
  std::optional<Tick> end;
  if (contest != Contest::playground) end = Tick{setup.rules.time_limit_s * ticks_per_second};
  return World(platformer::make_world(platformer::make_stage(setup.level, rules), start, end));
}

void DoorKeeper::join(Table& table, int seat) {
  table.send(0, make_event(EventKind::join, {seat, table.setup.seats[seat].team}));
}

void DoorKeeper::leave(Table& table, int seat) { table.send(0, make_event(EventKind::leave, {seat})); }

}  // namespace stackrun::modes
