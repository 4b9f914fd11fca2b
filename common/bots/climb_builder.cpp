// The builder bot: the Tetris bot's search and input planner, with weights for Climb and care for its
// runners.
#include "common/bots/climb_bot.hpp"

namespace stackrun::bots {
namespace {

using climb::Climber;
using climb::Well;
using tetris::Piece;

/// Above this the next piece has little room to come in.
constexpr int safe_rows = 17;
/// What a runner can climb with a dash, and without much skill.
constexpr int tallest_step = 4;
constexpr int easy_step = 2;
constexpr int longest_wait_ticks = ticks_per_second;

/// Holes add height at no cost, so only the surface counts: low steps, and no pits to fall into.
constexpr Weights rising_weights = {.move = {.attack = 40, .plain_clear = {60, 120, 180, 240}},
                                    .board = {.height = -6,
                                              .above_half = -1,
                                              .cells = 90,
                                              .open_holes = -25,
                                              .steps = {-4, -30, -80, -140},
                                              .cliffs = -60,
                                              .pits = -30,
                                              .deep_pits = -40,
                                              .well_rim = {0, -4, -30, -80}}};

/// Lines from the top of the stack, with no thought of digging down to old holes.
constexpr Weights clearing_weights = {.move = {.attack = 60, .plain_clear = {60, 120, 180, 240}},
                                      .board = {.height = -6,
                                                .above_half = -3,
                                                .hole_cells = -20,
                                                .hole_runs = -120,
                                                .hole_rows = -160,
                                                .hole_cover = -4,
                                                .steps = {-12, -35, -65, -90},
                                                .cliffs = -25,
                                                .pits = -30,
                                                .deep_pits = -40,
                                                .well_rim = {0, -12, -35, -65}}};

TetrisSkill building_skill(int skill) {
  // Runners need time on each step, so the best builders are not much quicker, only more exact.
  constexpr std::array<int, max_skill + 1> piece_ticks = {30, 110, 75, 55, 42, 32};
  constexpr int most_nodes = 1500;
  TetrisSkill level = tetris_skill(skill);
  level.timing.piece_ticks = piece_ticks[skill];
  level.limits.nodes = std::min(level.limits.nodes, most_nodes);
  level.limits.depth = std::min(level.limits.depth, 3);
  return level;
}

bool wants_height(const Well& well) {
  const tetris::Board& board = well.game.stack.board;
  int rows = 0;
  for (const tetris::Rows column : board.columns) rows += tetris::top_of(column);
  rows /= tetris::board_width;
  const int lava_rows = climb::cell_of(well.lava.rounded() + well.surge_px) - well.floor_row;
  // A clear takes a row back off, so it pays to be a little above what calls the lift.
  return rows < std::max(climb::lift_call_rows + std::min<int>(well.charge, 4) - 1, lava_rows + 4);
}

/// The stack with the piece in it, and any full rows still there.
climb::WellGrid with_piece(const Well& well, Piece piece) {
  climb::WellGrid grid = well.stack();
  grid.board.place(piece);
  return grid;
}

bool walls_in_a_runner(const Well& well, Piece piece) {
  const climb::WellGrid after = with_piece(well, piece);
  return std::ranges::any_of(well.climbers, [&](const Climber& climber) {
    return !climber.mishap && !after.overlaps(climber.box()) && after.walls_in(climber.box());
  });
}

bool lands_on_a_runner(const Well& well, Piece piece) {
  const climb::WellGrid after = with_piece(well, piece);
  return std::ranges::any_of(well.climbers, [&](const Climber& climber) {
    return !climber.mishap && after.overlaps(climber.box());
  });
}

/// The tallest step that any runner would face on its way to the top of the stack.
int hardest_step(const Well& well, Piece piece) {
  climb::WellGrid after = with_piece(well, piece);
  const tetris::Rows full = after.board.full_rows();
  after.board.remove(full);
  int hardest = 0;
  for (const Climber& climber : well.climbers) {
    if (climber.mishap) continue;
    const int start = climb::cell_of(climber.box().centre().x);
    // A runner under a roof has that to climb as well. One whom the piece would hit will step aside.
    const int footing = climber.footing_row - well.floor_row - std::popcount(full);
    const bool roofed = after.has_roof_over(climber.box()) && !after.overlaps(climber.box());
    int easiest = tetris::board_height;
    for (const int way : {-1, 1}) {
      int step = roofed ? after.surface(start).y - footing + 1 : 0;
      for (int x = start; x >= 0 && x < tetris::board_width; x += way) {
        if (x != start) step = std::max(step, after.surface(x).y - after.surface(x - way).y);
        if (after.surface(x).y >= after.board.height() - 1) easiest = std::min(easiest, step);
      }
    }
    hardest = std::max(hardest, easiest);
  }
  return hardest;
}

bool fills_a_mark(const Well& well, Piece piece) {
  return std::ranges::any_of(well.climbers, [&](const Climber& climber) {
    return climber.mark.ticks_left > 0 &&
           std::ranges::count(piece.cells(), well.stack().cell_at(climber.mark.at)) > 0;
  });
}

/// Keeps only the choices that pass, unless none does.
template <class Test>
void prefer(std::vector<Choice>& choices, Test test) {
  std::vector<Choice> passing;
  for (const Choice& choice : choices) {
    if (test(choice.placement.piece)) passing.push_back(choice);
  }
  if (!passing.empty()) choices = std::move(passing);
}

}  // namespace

ClimbBuilderBot::ClimbBuilderBot(int skill, BuildingStyle style, std::uint64_t seed)
    : ClimbBuilderBot(building_skill(skill), style, seed) {}

ClimbBuilderBot::ClimbBuilderBot(const TetrisSkill& skill, BuildingStyle style, std::uint64_t seed)
    : TetrisInputPlanner(skill.timing, TuckPolicy::never), skill_(skill), style_(style), random_{seed} {}

void ClimbBuilderBot::build(const Well& well, std::vector<Input>& inputs) {
  well_ = &well;
  // It presses nothing while its piece hangs over a runner, so that a slow one has time to leave.
  const bool endangers = well.game.falling && style_ != BuildingStyle::only_tetris &&
                         (well.runner_in_path() || walls_in_a_runner(well, *well.game.ghost()));
  const bool hesitates =
      endangers && well.game.controls.held == 0 && hard_drop_is_next() && waited_ticks_ < longest_wait_ticks;
  waited_ticks_ = endangers ? waited_ticks_ + int{hesitates} : 0;
  if (well.drop_ticks == 0 && !hesitates) press_keys(well.game, inputs);
}

std::optional<Choice> ClimbBuilderBot::choose(const tetris::World& game) {
  std::vector<Choice> options = choices(game);
  if (style_ == BuildingStyle::only_tetris) {
    return search(game, options, skill_.limits, skill_.weights, random_);
  }
  const Well& well = *well_;
  if (style_ == BuildingStyle::never_clears) {
    prefer(options, [&](Piece piece) { return with_piece(well, piece).board.full_rows() == 0; });
  }
  prefer(options, [](Piece piece) { return piece.high().y < safe_rows; });
  prefer(options, [&](Piece piece) { return !walls_in_a_runner(well, piece); });
  prefer(options, [&](Piece piece) { return fills_a_mark(well, piece); });
  prefer(options, [&](Piece piece) { return !lands_on_a_runner(well, piece); });
  for (int rows = tallest_step; rows >= easy_step; --rows) {
    prefer(options, [&](Piece piece) { return hardest_step(well, piece) <= rows; });
  }
  const Weights& weights = wants_height(well) ? rising_weights : clearing_weights;
  return search(game, options, skill_.limits, weights, random_);
}

}  // namespace stackrun::bots
