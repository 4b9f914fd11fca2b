#include "common/modes/tetris_referee.hpp"

namespace stackrun::modes {

World make_tetris_world(const Setup& setup, int seat, Tick start, tetris::Config config) {
  const Rules rules = setup.rules.in_effect();
  const bool multiplier = rules.attack == 1;
  config.attack = multiplier ? tetris::AttackRules::multiplier : tetris::AttackRules::guideline;
  config.rotation = {.srs_plus = rules.kicks == 1, .all_spins = multiplier};
  config.garbage_delay_ticks = static_cast<std::uint16_t>(rules.garbage_delay_ticks);
  config.garbage_cap = static_cast<std::uint8_t>(rules.garbage_cap);
  tetris::World world{.tick = start, .config = config, .version = tetris_version(setup)};
  world.controls.handling = setup.seats[seat].handling.clamped();
  return World(std::move(world));
}

int ticks_played_by_all(const MatchState& state) {
  int ticks = tetris::max_count;
  for (int seat = 0; seat < std::ssize(state.worlds); ++seat) {
    if (in_play(state, seat)) ticks = std::min(ticks, state.worlds[seat].tick().count);
  }
  return ticks;
}

int another_hole(Random& random, int hole) {
  return (hole + random.between(1, tetris::board_width - 1)) % tetris::board_width;
}

TetrisReferee::TetrisReferee(const Setup& setup, std::uint64_t seed)
    : random_{seed},
      randomizer_(random_.fork(), tetris::parse_shapes(setup.mode->takes_queue ? setup.rules.queue : ""),
                  tetris_version(setup)) {
  random_ = random_.fork();
}

void TetrisReferee::join(MatchState& state, int seat) {
  randomizer_.reset(seat);
  deal(state, seat);
}

void TetrisReferee::observe(MatchState& state, int world, const Cue& cue) {
  const auto kind = static_cast<tetris::CueKind>(cue.kind);
  if (kind == tetris::CueKind::lock || kind == tetris::CueKind::hold) deal(state, world);
}

void TetrisReferee::deal(MatchState& state, int seat) {
  const int drawn = tetris_world(state, seat).drawn;
  while (const std::optional<Event> event = randomizer_.deal(seat, drawn)) state.send(seat, *event);
}

}  // namespace stackrun::modes
