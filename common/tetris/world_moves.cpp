// What keys and time do to the falling piece.
#include <utility>

#include "common/tetris/world.hpp"

namespace stackrun::tetris {
namespace {

constexpr int guard_duration_ticks = 7;
/// Key::held_at_start belongs in the first tick, but a shared world applies input that is late.
constexpr int held_at_start_window_ticks = ticks_per_second / 2;
constexpr int soft_drop_points = 1;
constexpr int hard_drop_points = 2;

}  // namespace

void World::apply(const Input& input, Cues& cues) {
  if (over()) return;
  if (input.key == Key::aim) aim(input.at, cues);
  if (input.key == Key::held_at_start) take_held_key(input.at.x, input.at.y, cues);
  if (!controls.apply(input)) return;
  if (input.key == Key::undo) {
    undo(cues);
  } else if (falling) {
    count_up(stats.keys);
    press(input.key, cues);
  }
}

void World::step(Cues& cues) {
  if (!over()) {
    const int columns = controls.step_auto_shift();
    const bool soft_drop = controls.step_soft_drop();
    count_down(hard_drop_guard_ticks);
    if (falling) {
      const bool drop_first = soft_drop && controls.handling.soft_drop_first;
      if (drop_first) descend(soft_drop);
      if (columns != 0) shift(columns, cues);
      if (!drop_first) descend(soft_drop);
      if (falling->step_lock_delay(stack.board)) {
        if (controls.handling.guard_hard_drop) hard_drop_guard_ticks = guard_duration_ticks;
        lock(cues);
      }
    }
  }
  if (!over()) {
    count_up(stats.ticks);
    if (config.goal == Goal::ticks && remaining() == 0) end(Status::finished, cues);
  }
  ++tick;
}

void World::aim(Point at, Cues& cues) {
  if (at.x < 0 || at.x > static_cast<int>(TargetStrategy::last)) return;
  const auto strategy = static_cast<TargetStrategy>(at.x);
  const bool names_seat =
      strategy == TargetStrategy::by_hand && at.y >= 0 && std::in_range<std::int8_t>(at.y);
  const auto seat = static_cast<std::int8_t>(names_seat ? at.y : no_seat);
  if (strategy == targeting.strategy && seat == targeting.chosen_seat) return;
  targeting.strategy = strategy;
  targeting.chosen_seat = seat;
  cue(cues, CueKind::aimed);
}

void World::take_held_key(int number, int held_ticks, Cues& cues) {
  const bool at_start = stats.pieces == 0 && stats.ticks < held_at_start_window_ticks;
  if (!behaviour().reads_keys_held_at_start || !at_start || number < 0 || number >= key_count) return;
  const auto key = static_cast<Key>(number);
  if (!traits_of(key).reported_at_start || !controls.apply({.key = key, .down = true})) return;
  // A fully charged direction moves the piece by auto-shift, in place of the shift that a press makes.
  const bool auto_shifts = is_direction(key) && controls.precharge(key, held_ticks);
  if (!falling) return;
  const bool rotates = !is_direction(key) && key != Key::hold;
  if (rotates && !rotates_initially(falling->piece.shape)) return;
  // An initial hold or rotation is no key press, on the first piece as on any other.
  if (is_direction(key)) count_up(stats.keys);
  if (!auto_shifts) press(key, cues);
  // It is still the first piece, which has no DAS cut.
  controls.cut_tenths = 0;
}

void World::press(Key key, Cues& cues) {
  if (key == Key::hard_drop) return hard_drop(cues);
  if (key == Key::hold) return swap_hold(cues);
  if (key == Key::soft_drop) return;
  if (piece_presses < UINT8_MAX) ++piece_presses;
  if (key == Key::left || key == Key::right) return shift(key == Key::left ? -1 : 1, cues);
  rotate(rotation_of(key), cues);
}

void World::shift(int columns, Cues& cues) {
  const int gone = falling->shift(stack.board, columns);
  if (gone != 0) cue(cues, CueKind::shift, {gone});
}

void World::rotate(Rotation way, Cues& cues) {
  if (!falling->rotate(stack.board, way, config.rotation)) return;
  controls.cut_auto_shift();
  cue(cues, CueKind::rotate, {static_cast<int>(falling->spin)});
}

void World::hard_drop(Cues& cues) {
  if (hard_drop_guard_ticks > 0) return;
  const int rows = falling->fall(stack.board, board_height * one_row);
  count_up(stats.score, rows * hard_drop_points);
  const Piece piece = falling->piece;
  cue(cues, CueKind::hard_drop, {piece.low().x, piece.high().x, rows, piece.high().y});
  lock(cues);
}

void World::descend(bool soft_drop) {
  const Gravity speed =
      soft_drop ? soft_drop_gravity(gravity(), controls.handling.soft_drop_factor) : gravity();
  const int rows = falling->fall(stack.board, speed);
  if (!soft_drop || rows == 0) return;
  piece_soft_dropped = true;
  count_up(stats.score, rows * soft_drop_points);
}

}  // namespace stackrun::tetris
