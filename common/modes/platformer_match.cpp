#include "common/modes/platformer_match.hpp"

namespace stackrun::modes {

using platformer::EventKind;

World make_platformer_world(const Setup& setup, platformer::Config config, Tick start) {
  const Mode& mode = *setup.mode;
  config.classic = setup.rules.tuning == 1;
  config.score_limit = mode.uses("score_limit") ? setup.rules.score_limit : 0;
  config.version = static_cast<platformer::Version>(setup.rules_version());
  std::optional<Tick> end;
  if (mode.uses("time_limit_s")) end = Tick{setup.rules.time_limit_s * ticks_per_second};
  return World(platformer::make_world(platformer::compile_level(setup.level, config), start, end));
}

void SharedWorldReferee::join(MatchState& state, int seat) {
  state.send(0, make_event(EventKind::join, {seat, state.setup.seats[seat].team}));
}

void SharedWorldReferee::leave(MatchState& state, int seat) {
  state.send(0, make_event(EventKind::leave, {seat}));
}

}  // namespace stackrun::modes
