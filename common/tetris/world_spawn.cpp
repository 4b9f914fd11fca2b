// How a piece comes into play: from the queue or from hold, with the keys that are already down.
#include <utility>

#include "common/tetris/world.hpp"

namespace stackrun::tetris {

void World::next_piece(Cues& cues) {
  if (queue.empty()) return;
  if (config.practice) {
    if (undo_history.size() > max_undo_pieces) undo_history.erase(undo_history.begin());
    undo_history.push_back({stack, hold, chain, stats});
  }
  hold_used = false;
  Shape shape = draw();
  if (uses(&Handling::initial_hold) && controls.holds(Key::hold) && can_hold()) {
    shape = exchange_with_hold(shape, cues);
  }
  spawn(shape, cues);
  if (stats.pieces > 0 || !behaviour().das_cut_skips_first_piece) guard_new_piece();
}

void World::swap_hold(Cues& cues) {
  if (!can_hold()) return;
  spawn(exchange_with_hold(falling->piece.shape, cues), cues);
  guard_new_piece();
}

Shape World::draw() {
  const Shape shape = queue.front();
  queue.erase(queue.begin());
  count_up(drawn);
  if (!undo_history.empty() && undo_history.back().drawn.size() < undo_history.back().drawn.max_size()) {
    undo_history.back().drawn.push_back(shape);
  }
  return shape;
}

Shape World::exchange_with_hold(Shape shape, Cues& cues) {
  const std::optional<Shape> taken_out = std::exchange(hold, shape);
  hold_used = true;
  cue(cues, CueKind::hold);
  return taken_out ? *taken_out : draw();
}

/// An O is left alone, since rotating it would only cost a finesse fault.
bool World::rotates_initially(Shape shape) const {
  return uses(&Handling::initial_rotation) && distinct_facings(shape) > 1;
}

/// The rotation comes before the test for a block-out, so it can prevent one.
Piece World::initially_rotated(Shape shape) const {
  const Piece piece = Piece::spawned(shape);
  if (!rotates_initially(shape)) return piece;
  const std::optional<Rotation> rotation = controls.held_rotation();
  if (!rotation) return piece;
  return try_rotate(stack.board, piece, *rotation, config.rotation).value_or(Placement{piece}).piece;
}

void World::spawn(Shape shape, Cues& cues) {
  if (!stack.board.fits(initially_rotated(shape))) top_out(cues);
  if (over()) return;
  falling = FallingPiece::from(*stack.board.spawn_position(initially_rotated(shape)));
  const bool rotated = falling->piece.facing != Facing::north;
  piece_presses = rotated ? 1 : 0;
  piece_soft_dropped = false;
  if (rotated) cue(cues, CueKind::rotate);
}

/// Keeps the keys that were held for the last piece from acting on the new one at once.
void World::guard_new_piece() {
  if (over()) return;
  controls.cut_auto_shift();
  if (uses(&Handling::guard_soft_drop)) controls.soft_drop_blocked = true;
}

}  // namespace stackrun::tetris
