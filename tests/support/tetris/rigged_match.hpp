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

inline std::vector<int> places_of(const Table& table) {
  std::vector<int> places;
  places.reserve(table.standings.size());
  for (const Standing& standing : table.standings) places.push_back(standing.place);
  return places;
}

struct RiggedTable {
  Table table;
  OwnedReferee referee;

  RiggedTable(const Mode& mode, int players, const Rules& rules = {})
      : table{.setup = setup_of(mode, players, rules)}, referee(mode.make_referee(table.setup, 1)) {
    table.present.assign(players, true);
    table.standings.resize(players);
    for (int seat = 0; seat < players; ++seat) table.worlds.push_back(mode.make_world(table.setup, seat, {}));
    for (int seat = 0; seat < players; ++seat) referee->join(table, seat);
    deliver();
  }

  const tetris::World& world(int seat) const { return tetris_world(table, seat); }

  template <class Edit>
  void edit(int seat, Edit change) {
    tetris::World changed = world(seat);
    change(changed);
    table.worlds[seat] = World(changed);
  }

  /// Gives the garbage among what was delivered.
  std::vector<Delivery> deliver() {
    std::vector<Delivery> sent = std::exchange(table.outbox, {});
    Cues cues;
    for (const Delivery& delivery : sent) table.worlds[delivery.world].apply(delivery.event, cues);
    std::erase_if(sent, [](const Delivery& one) {
      return one.event.kind != static_cast<int>(tetris::EventKind::garbage);
    });
    return sent;
  }

  void pass(int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) {
      ++table.now;
      referee->judge(table);
      deliver();
    }
  }

  void cue(int seat, tetris::CueKind kind, Arguments args = {}) {
    referee->observe(table, seat, make_cue(kind, 0, world(seat).tick, args));
  }

  std::vector<Delivery> attack(int seat, int lines) {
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
    table.present[seat] = false;
    referee->leave(table, seat);
    pass();
  }

  std::vector<int> places() const { return places_of(table); }
};

}  // namespace stackrun::modes
