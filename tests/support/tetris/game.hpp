// A Tetris world that a test sets up from text and plays key by key.
#pragma once

#include "common/tetris/world.hpp"

namespace stackrun::tetris {

using Drawing = std::vector<std::string>;

struct Game {
  World world;
  Cues cues;

  explicit Game(std::string_view queue, const Drawing& board = {}, Config config = {.fixed_gravity = 0},
                Handling handling = {}, Version version = Version::newest)
      : world{.config = config, .stack = parse_stack(board), .controls = {handling}, .version = version} {
    deal(queue);
  }

  void deal(std::string_view queue) {
    for (const Shape& shape : parse_shapes(queue)) world.apply(pieces_event({&shape, 1}), cues);
  }
  void press(Key key) { world.apply(Input{.key = key, .down = true}, cues); }
  void release(Key key) { world.apply(Input{.key = key}, cues); }
  void hold_from_countdown(Key key, int ticks) {
    world.apply(Input{.key = Key::held_at_start, .at = {static_cast<int>(key), ticks}}, cues);
  }
  void tap(Key key, int times = 1) {
    for (int time = 0; time < times; ++time) {
      press(key);
      release(key);
    }
  }
  void step(int ticks = 1) {
    for (int tick = 0; tick < ticks; ++tick) world.step(cues);
  }
  /// Gives the number of steps, or -1 if the piece still falls after a minute.
  template <class Each>
  int steps_to_lock(Each before_each_step) {
    const int pieces = world.stats.pieces;
    for (int steps = 1; steps <= 60 * ticks_per_second; ++steps) {
      before_each_step(steps);
      step();
      if (world.stats.pieces > pieces) return steps;
    }
    return -1;
  }

  /// Of the falling piece's leftmost and lowest cells.
  int x() const { return world.falling.value().piece.low().x; }
  int y() const { return world.falling.value().piece.low().y; }

  std::vector<Arguments> cued(CueKind kind) const {
    std::vector<Arguments> found;
    for (const Cue& cue : cues) {
      if (cue.kind == static_cast<std::uint8_t>(kind)) found.push_back(cue.args);
    }
    return found;
  }
};

}  // namespace stackrun::tetris
