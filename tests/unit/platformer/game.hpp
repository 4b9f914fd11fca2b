// A world on a drawn level, with the keys and the record of cues that tests need.
#pragma once

#include <stdexcept>

#include "common/modes/platformer_match.hpp"
#include "tests/support/platformer/drawn_level.hpp"

namespace stackrun::platformer {

using modes::arena_config;
using modes::race_config;
inline constexpr Config classic_config = {.classic = true};

inline Config under(Version version, Config config = {}) {
  config.version = version;
  return config;
}

struct Game {
  /// Players join teams of their own, and player N starts at the Nth spawn.
  explicit Game(const Drawing& drawing, const Config& config = {}, std::vector<LevelObject> extras = {},
                int players = 1) {
    auto level = std::make_shared<const Level>(draw_level(drawing, std::move(extras)));
    if (const auto problems = level_problems(*level); !problems.empty())
      throw std::invalid_argument(problems.front());
    world = make_world(compile_level(level, config));
    for (int index = 0; index < players; ++index) {
      world.apply(make_event(EventKind::join, {index, index}), cues);
      box(index) = world.compiled_level->spawns[index % world.compiled_level->spawns.size()];
      player(index).life_ticks = 0;
    }
  }

  Player& player(int index = 0) { return world.players[index]; }
  Runner& runner(int index = 0) { return player(index).runner; }
  Box& box(int index = 0) { return runner(index).body.box; }
  FixedVector& speed(int index = 0) { return runner(index).body.speed; }
  Body& prop(int index = 0) { return world.props[index].body; }
  bool grounded() { return runner().stance == Stance::ground; }

  void send(Key key, bool down, int index, Point at = {}) {
    world.apply(Input{static_cast<std::uint8_t>(index), key, down, at}, cues);
  }
  void press(Key key, int index = 0) { send(key, true, index); }
  void release(Key key, int index = 0) { send(key, false, index); }
  void point(Point at, int index = 0) { send(Key::pointer, false, index, at); }
  void tap(Key key, int index = 0) {
    press(key, index);
    release(key, index);
  }

  void step(int ticks = 1) {
    for (; ticks > 0; --ticks) world.step(cues);
  }
  /// Steps at least once, and gives the number of steps.
  template <class Condition>
  int step_until(Condition done, int max_ticks = 2000) {
    for (int ticks = 1; ticks <= max_ticks; ++ticks) {
      step();
      if (done()) return ticks;
    }
    throw std::runtime_error("it never happened");
  }
  int step_until(CueKind kind) {
    const int before = count(kind);
    return step_until([&] { return count(kind) > before; });
  }

  int count(CueKind kind) const {
    return static_cast<int>(std::ranges::count(cues, static_cast<int>(kind), &Cue::kind));
  }
  Cue last(CueKind kind) const {
    return *std::find_if(cues.rbegin(), cues.rend(),
                         [&](const Cue& cue) { return cue.kind == static_cast<int>(kind); });
  }
  /// Steps until somebody dies, and gives the cause.
  DeathCause next_death_cause() {
    step_until(CueKind::death);
    return static_cast<DeathCause>(last(CueKind::death).args[3]);
  }

  World world;
  Cues cues;
};

}  // namespace stackrun::platformer
