// What happens when a piece locks: clears, attacks, garbage and losing; and how undo takes that back.
#include "common/tetris/finesse.hpp"
#include "common/tetris/world.hpp"

namespace stackrun::tetris {
namespace {

constexpr int dig_rows_shown = 10;

/// How many rows are due by this time in overtime: 18 in its first minute, 54 more in its second, and so on.
int overtime_rows_due(int played_ticks) {
  const int seconds = std::clamp((played_ticks - overtime_start_ticks) / ticks_per_second, 0, 3600);
  return seconds * seconds / 200;
}

}  // namespace

void World::lock(Cues& cues) {
  const Piece piece = falling->piece;
  if (is_finesse_fault()) count_up(stats.finesse_faults);
  stack.place(piece);
  const Clear clear = chain.lock(stack.board, falling->spin);
  falling.reset();
  count_up(stats.pieces);
  cue(cues, CueKind::lock, {static_cast<int>(piece.shape), static_cast<int>(piece.facing), piece.x, piece.y});
  if (clear.lines > 0 || clear.spin != Spin::none) score_clear(clear, cues);
  if (config.goal != Goal::none && remaining() == 0) return end(Status::finished, cues);
  if (locks_out(piece, clear, behaviour()) || !raise_garbage(clear.lines > 0, cues)) top_out(cues);
  if (!over()) next_piece(cues);
}

bool World::is_finesse_fault() const {
  if (falling->spin != Spin::none) return false;
  if (!behaviour().finesse_by_placement)
    return !piece_soft_dropped && piece_presses > fewest_presses(falling->piece);
  const std::optional<int> fewest = fewest_presses(stack.board, falling->piece, config.rotation);
  return fewest && piece_presses > *fewest;
}

void World::score_clear(const Clear& clear, Cues& cues) {
  const int old_level = level();
  count_up(stats.score, points_for(clear, old_level));
  count_up(stats.lines, clear.lines);
  count_up(stats.dug_lines, std::popcount(clear.rows & stack.garbage_rows()));
  stack.remove(clear.rows);
  cue(cues, CueKind::clear, clear.pack());
  if (const int attack = attack_for(clear, config.attack); attack > 0) {
    count_up(stats.attack, attack);
    const int sent = garbage.cancel_and_send(attack);
    cue(cues, CueKind::attack, {sent, attack - sent, garbage.received});
  }
  if (level() > old_level) cue(cues, CueKind::level_up, {level()});
}

bool World::raise_garbage(bool cleared, Cues& cues) {
  // A dig board that has run out of garbage refills even after a clear, so that there is always some to dig.
  bool fits_on_board = (cleared && stack.garbage_rows() != 0) || raise_dig_rows();
  int risen = 0;
  const int cap = cleared ? 0 : std::min<int>(config.garbage_cap, board_height);
  while (risen < cap && !garbage.pending.empty() && garbage.pending.front().ready <= tick) {
    const GarbageBatch batch = garbage.take(cap - risen);
    fits_on_board = stack.raise(batch.lines, batch.hole) && fits_on_board;
    risen += batch.lines;
  }
  for (; fits_on_board && in_overtime() && overtime_rows < overtime_rows_due(stats.ticks); ++overtime_rows) {
    fits_on_board = stack.raise(1, overtime_rows * 3 % board_width);
    ++risen;
  }
  if (risen > 0) cue(cues, CueKind::garbage_rose, {risen});
  return fits_on_board;
}

bool World::raise_dig_rows() {
  while (!dig_holes.empty() && std::popcount(stack.garbage_rows()) < dig_rows_shown) {
    if (!stack.raise(1, dig_holes.front())) return false;
    dig_holes.erase(dig_holes.begin());
  }
  return true;
}

void World::top_out(Cues& cues) {
  if (!config.practice) return end(Status::lost, cues);
  stack = {};
  chain = {};
  cue(cues, CueKind::restored);
}

void World::undo(Cues& cues) {
  if (undo_history.empty()) return;
  // The newest state is of the piece in play, if there is one, so the last lock is one further back.
  const std::size_t steps = std::min<std::size_t>(falling ? 2 : 1, undo_history.size());
  for (std::size_t step = 0; step < steps; ++step) {
    const UndoState& before = undo_history.back();
    if (queue.size() + before.drawn.size() <= queue.max_size()) {
      queue.insert(queue.begin(), before.drawn.begin(), before.drawn.end());
      drawn = std::max(0, drawn - static_cast<int>(before.drawn.size()));
    }
    const std::int32_t ticks = stats.ticks;
    std::tie(stack, hold, chain, stats) = std::tie(before.stack, before.hold, before.chain, before.stats);
    stats.ticks = ticks;
    undo_history.pop_back();
  }
  falling.reset();
  cue(cues, CueKind::restored);
  next_piece(cues);
}

}  // namespace stackrun::tetris
