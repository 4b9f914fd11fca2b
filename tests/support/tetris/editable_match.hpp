// A referee with worlds that a test may rewrite at will.
#pragma once

#include "common/modes/catalog.hpp"
#include "common/modes/tetris_referee.hpp"

namespace stackrun::modes {

inline Setup setup_of(const Mode& mode, int players, const Rules& rules = {}) {
  Setup setup = {.mode = &mode, .rules = rules};
  for (int seat = 0; seat < players; ++seat) setup.add_seat();
  return setup;
}

inline std::vector<int> places_of(const MatchState& state) {
  std::vector<int> places;
  places.reserve(state.standings.size());
  for (const Standing& standing : state.standings) places.push_back(standing.place);
  return places;
}

struct EditableMatch {
  MatchState state;
  OwnedReferee referee;

  EditableMatch(const Mode& mode, int players, const Rules& rules = {})
      : state{.setup = setup_of(mode, players, rules)}, referee(mode.make_referee(state.setup, 1)) {
    state.present.assign(players, true);
    state.standings.resize(players);
    for (int seat = 0; seat < players; ++seat) state.worlds.push_back(mode.make_world(state.setup, seat, {}));
    for (int seat = 0; seat < players; ++seat) referee->join(state, seat);
    deliver();
  }

  const tetris::World& world(int seat) const { return tetris_world(state, seat); }

  template <class Edit>
  void edit(int seat, Edit change) {
    tetris::World changed = world(seat);
    change(changed);
    state.worlds[seat] = World(changed);
  }

  /// Gives the garbage among what was delivered.
  std::vector<PendingEvent> deliver() {
    std::vector<PendingEvent> sent = std::exchange(state.outbox, {});
    Cues cues;
    for (const PendingEvent& pending : sent) state.worlds[pending.world].apply(pending.event, cues);
    std::erase_if(sent, [](const PendingEvent& one) {
      return one.event.kind != static_cast<int>(tetris::EventKind::garbage);
    });
    return sent;
  }

  void pass(int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      ++state.now;
      referee->judge(state);
      deliver();
    }
  }

  void cue(int seat, tetris::CueKind kind, Arguments args = {}) {
    referee->observe(state, seat, make_cue(kind, 0, world(seat).tick, args));
  }

  std::vector<PendingEvent> attack(int seat, int lines) {
    cue(seat, tetris::CueKind::attack, {lines});
    return deliver();
  }

  /// The seat's world is heard to have reached this tick, in this state.
  void reach(int seat, int tick, tetris::Status status = tetris::Status::playing) {
    edit(seat, [&](tetris::World& world) {
      world.tick = {tick};
      world.stats.ticks = tick;
      world.status = status;
    });
    if (status == tetris::Status::lost) cue(seat, tetris::CueKind::lost);
    pass();
  }

  void leave(int seat) {
    state.present[seat] = false;
    referee->leave(state, seat);
    pass();
  }

  std::vector<int> places() const { return places_of(state); }
};

}  // namespace stackrun::modes
