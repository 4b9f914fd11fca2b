// The builder's game of Tetris, and what its pieces, clears and top-outs do to the runners.
#include <utility>

#include "common/climb/well.hpp"

namespace stackrun::climb {
namespace {

using tetris::Piece;

/// A piece that falls further in one tick leaves its rider behind.
constexpr int max_carry_rows = 2;

/// Carries or pushes a box as the piece moves by one cell.
void follow_piece(Box& box, const WellGrid& locked, Piece from, Point by, bool carries) {
  const auto step = [&](Point way) { return platformer::try_step(box, locked, way); };
  const tetris::Cells cells = from.cells();
  const auto ridden = std::ranges::find_if(cells, [&](Point cell) {
    return platformer::runs_into(box, platformer::one_down, locked.box_of(cell));
  });
  if (carries && ridden != cells.end()) {
    platformer::follow_solid(box, locked.box_of(*ridden), locked.box_of(*ridden + by), step);
  }
  for (const Point cell : cells) {
    const Box to = locked.box_of(cell + by);
    if (to.overlaps(box)) platformer::follow_solid(box, locked.box_of(cell), to, step);
  }
}

std::uint8_t saturated_sum(int a, int b) { return static_cast<std::uint8_t>(std::min(a + b, UINT8_MAX)); }

}  // namespace

/// Lets `move` act on the game of Tetris, and then applies the effects to the runners.
template <class Move>
void Well::update_game(Cues& cues, Move move) {
  const WellGrid locked = stack();
  const auto in_play = [&] { return game.falling ? std::optional(game.falling->piece) : std::nullopt; };
  const std::optional<Piece> before = in_play();
  const std::size_t first_cue = cues.size();
  move();

  std::optional<Piece> after = in_play();
  tetris::Clear clear;
  bool teleported = false;
  bool has_locked = false;
  for (std::size_t index = first_cue; index < cues.size(); ++index) {
    Cue& emitted = cues[index];
    emitted.player = builder;
    const auto kind = static_cast<tetris::CueKind>(emitted.kind);
    has_locked = has_locked || kind == tetris::CueKind::lock;
    // After a lock, these are the next piece's initial rotation or hold.
    if (!has_locked && (kind == tetris::CueKind::rotate || kind == tetris::CueKind::hold)) teleported = true;
    if (kind == tetris::CueKind::lock) after = tetris::locked_piece(emitted);
    if (kind == tetris::CueKind::clear) clear = tetris::Clear::unpack(emitted.args);
  }
  // A top-out's own cue is the last.
  if (game.over()) cues.pop_back();
  if (before && after && before != after && !teleported)
    move_runners_with_piece(locked, *before, *after, cues);
  if (clear.lines > 0) apply_clear(clear);
  if (game.over()) collapse(cues);
  // A piece that turns or comes in gives no warning, so it throws a runner as far as it takes.
  push_out_runners(solids(), cell_px, Mishap::crushed, cues);
}

void Well::take_pieces(const Event& pieces, Cues& cues) {
  update_game(cues, [&] { game.apply(pieces, cues); });
}

bool Well::runner_in_path() const {
  return game.falling && std::ranges::any_of(climbers, [&](const Climber& climber) {
           return !climber.mishap &&
                  stack().in_path(game.falling->piece, climber.box().grown(drop_margin_px));
         });
}

void Well::build(const Input& input, Cues& cues) {
  if (drop_ticks > 0) {
    game.controls.apply(input);
  } else if (input.key != Key::hard_drop || game.hard_drop_guard_ticks > 0 || !runner_in_path()) {
    update_game(cues, [&] { game.apply(input, cues); });
  } else if (game.controls.apply(input)) {
    drop_ticks = drop_warning_ticks;
    emit(cues, CueKind::drop_warning, builder, stack().box_of(game.ghost()->low()).centre());
  }
}

void Well::step_builder(Cues& cues) {
  if (drop_ticks > 0) return step_drop(cues);
  tetris::Handling& handling = game.controls.handling;
  const tetris::Handling own = handling;
  if (runner_in_path()) handling.soft_drop_factor = soft_drop_factor_over_runner;
  update_game(cues, [&] {
    const Tick now = game.tick;
    game.step(cues);
    game.tick = now;
  });
  handling = own;
}

/// The piece hangs, and then travels so as to land in the last tick. It lands at once when the way is clear.
void Well::step_drop(Cues& cues) {
  // Held keys go on charging, for the next piece.
  game.controls.step_auto_shift();
  tetris::count_up(game.stats.ticks);
  if (--drop_ticks > 0 && runner_in_path()) {
    const int rows = game.stack.board.drop_distance(game.falling->piece) / (drop_ticks + 1);
    return update_game(cues, [&] { game.falling->fall(game.stack.board, rows * tetris::one_row); });
  }
  drop_ticks = 0;
  const bool held = game.controls.holds(Key::hard_drop);
  game.controls.apply({.key = Key::hard_drop, .down = false});
  update_game(cues, [&] { game.apply(Input{.key = Key::hard_drop, .down = true}, cues); });
  game.controls.apply({.key = Key::hard_drop, .down = held});
}

/// Takes the piece there cell by cell, sideways first where it can.
void Well::move_runners_with_piece(const WellGrid& locked, Piece from, Piece to, Cues& cues) {
  const bool carries = from.y - to.y <= max_carry_rows;
  while (from.corner() != to.corner()) {
    Point by = {platformer::sign(to.x - from.x), 0};
    if (by.x == 0 || (from.y != to.y && !locked.board.fits(from.moved(by)))) {
      by = {0, platformer::sign(to.y - from.y)};
    }
    for (Climber& climber : climbers) {
      if (!climber.mishap) follow_piece(climber.runner.body.box, locked, from, by, carries);
    }
    from = from.moved(by);
    WellGrid grid = locked;
    grid.board.place(from);
    push_out_runners(grid, crush_nudge_px, Mishap::crushed, cues);
  }
}

void Well::apply_clear(const tetris::Clear& clear) {
  const int attack = tetris::attack_for(clear, game.config.attack);
  add_charge(clear.lines * charge_per_line + attack);
  outgoing = {saturated_sum(outgoing.lines, clear.lines), saturated_sum(outgoing.rubble, 1 + attack)};
  // A runner falls after the stack by itself, unless the rows above have come down on it.
  const WellGrid locked = stack();
  for (Climber& climber : climbers) {
    if (climber.mishap || !locked.overlaps(climber.box())) continue;
    const int row = std::clamp(locked.cell_at(climber.box().centre()).y, 0, tetris::board_height);
    climber.runner.body.box.y += std::popcount(clear.rows & tetris::rows_below(row)) * cell_px;
  }
}

void Well::collapse(Cues& cues) {
  game.stack.remove(tetris::rows_below(tetris::board_height) & ~tetris::rows_below(collapse_to_rows));
  game.status = tetris::Status::playing;
  game.chain = {};
  charge = 0;
  emit(cues, CueKind::collapse, builder, {well_width_px / 2, -(floor_row + collapse_to_rows) * cell_px});
  // Dealing nothing is enough to bring in the next piece.
  game.apply(tetris::pieces_event({}), cues);
}

}  // namespace stackrun::climb
