// The runner bot. It simulates only its own runner, so choosing a plan takes a fraction of a millisecond.
#include "common/bots/climb_bot.hpp"

namespace stackrun::bots {
namespace {

using climb::cell_px;
using climb::Climber;
using climb::Well;
using climb::WellGrid;
using platformer::key_bit;
using platformer::KeySet;

constexpr int horizon_ticks = 42;
/// It gives up on a cave that it has not left in this time.
constexpr int cave_timeout_ticks = 5 * ticks_per_second;
/// How high its head gets with a jump and a dash.
constexpr int jump_and_dash_rows = 5;

struct RunnerSkill {
  int think_ticks;  ///< Between plans, so also how late it sees danger.
  int tries;
  int dash_percent;  ///< Of the moves that it considers.
};
constexpr std::array<RunnerSkill, max_skill + 1> runner_skills = {
    {{10, 0, 0}, {42, 4, 6}, {28, 8, 20}, {18, 12, 30}, {12, 18, 30}, {8, 28, 30}}};

/// The goal once it is in reach, or else the item, or else the highest place to stand.
Point destination(int goal_row, const Well& well, const Box& box) {
  const WellGrid stack = well.stack();
  const auto worth = [&](int column) {
    return stack.surface(column).y * 3 * cell_px - std::abs(column * cell_px + cell_px / 2 - box.centre().x);
  };
  int best = 0;
  for (int column = 1; column < tetris::board_width; ++column)
    best = worth(column) > worth(best) ? column : best;
  const Box peak = stack.standing_in(stack.surface(best));
  const bool goal_in_reach = goal_row > 0 && climb::height_of(peak) + jump_and_dash_rows >= goal_row;
  if (goal_in_reach) return {peak.centre().x, -goal_row * cell_px};
  return well.item && well.item->at.y < well.lava_y() - cell_px ? well.item->at : peak.centre();
}

/// Whether it stands in a pit that is too deep to leave, and has not marked it.
bool needs_a_step(const Well& well, const Climber& self) {
  const WellGrid stack = well.stack();
  const Point own = stack.cell_at(self.box().centre());
  const auto is_cliff = [&](int column) {
    return column < 0 || column >= tetris::board_width ||
           stack.surface(column).y >= own.y + jump_and_dash_rows;
  };
  return self.runner.stance == platformer::Stance::ground && self.mark.ticks_left == 0 &&
         (is_cliff(own.x - 1) || is_cliff(own.x - 2)) && (is_cliff(own.x + 1) || is_cliff(own.x + 2));
}

std::vector<Move> random_moves(Random& random, int toward, int dash_percent) {
  std::vector<Move> moves;
  for (int ticks = 0; ticks < horizon_ticks; ticks += moves.back().ticks) {
    const int way = random.percent(55) ? toward : random.between(-1, 1);
    KeySet keys = way == 0 ? 0 : key_bit(way < 0 ? Key::left : Key::right);
    const bool dashes = random.percent(dash_percent);
    if (dashes) keys |= key_bit(Key::dash) | (random.percent(75) ? key_bit(Key::up) : 0);
    if (!dashes && random.percent(60)) keys |= key_bit(Key::jump);
    moves.push_back({keys, true, static_cast<std::uint8_t>(random.between(6, 20))});
  }
  return moves;
}

/// How far each place is from a destination, going round the blocks.
class Distances {
 public:
  Distances(const WellGrid& stack, Point destination) : stack_(stack), destination_(destination) {
    std::vector<Point> reached;
    const auto visit = [&](Point cell, int steps) {
      if (stack.board.solid(cell) || steps_[cell.x][cell.y] != 0) return;
      steps_[cell.x][cell.y] = static_cast<std::int16_t>(steps);
      reached.push_back(cell);
    };
    visit(stack.cell_at(destination), 1);
    for (std::size_t next = 0; next < reached.size();) {
      const Point cell = reached[next++];
      for (const Point way : {Point{-1, 0}, Point{1, 0}, Point{0, -1}, Point{0, 1}}) {
        visit(cell + way, steps_[cell.x][cell.y] + 1);
      }
    }
  }

  /// In pixels: the straight way, and whatever the blocks add to it.
  int operator()(const Box& box) const {
    const auto length = [](Point gap) { return std::abs(gap.x) + std::abs(gap.y); };
    const Point cell = stack_.cell_at(box.centre());
    const int steps = stack_.board.solid(cell) ? 0 : steps_[cell.x][cell.y] - 1;
    const int detour = std::max(steps - length(stack_.cell_at(destination_) - cell), 0);
    return length(destination_ - box.centre()) + detour * cell_px;
  }

 private:
  WellGrid stack_;
  Point destination_;
  std::array<std::array<std::int16_t, tetris::board_height>, tetris::board_width> steps_{};  ///< From 1.
};

/// Scores a plan against the stack as it is, the piece where it hangs, and the rubble that is on its way.
class PlanEvaluator {
 public:
  PlanEvaluator(const platformer::Tuning& tuning, const Well& well, const Climber& self, Point destination)
      : tuning_(tuning),
        well_(well),
        self_(self),
        stack_(well.stack()),
        solids_(well.solids()),
        landed_(stack_),
        destination_(destination),
        distance_(stack_, destination) {
    if (!well.game.falling) return;
    const tetris::Piece piece = well.game.falling->piece;
    const tetris::Piece landed = *well.game.ghost();
    landed_.board.place(landed);
    for (const Point cell : piece.cells()) {
      const Box from = stack_.box_of(cell - Point{0, 1});
      if (landed != piece)
        drop_path_.push_back(platformer::hull(from, stack_.box_of(cell + landed.low() - piece.low())));
    }
  }

  /// Less is better.
  int cost(MovePlayer plan) {
    constexpr int mishap_cost = 20'000;
    platformer::Runner runner = self_.runner;
    platformer::Controls controls = self_.controls;
    const Box& box = runner.body.box;
    int total = 0;
    bool arrived = false;
    for (int tick = 0; tick < horizon_ticks; ++tick) {
      inputs_.clear();
      plan.play(controls.held, 0, inputs_);
      for (const Input& input : inputs_) controls.apply(input);
      const platformer::Motion motion = step_runner(runner, controls, tuning_, solids_);
      controls.pressed = 0;
      if (hurt(box, tick)) return total + mishap_cost + (horizon_ticks - tick) * 200;
      arrived = arrived || box.grown(climb::item_px / 2 - 1).contains(destination_);
      total += (arrived ? 0 : distance_(box)) + (motion.action == platformer::Action::none ? 0 : 30);
      if (std::ranges::any_of(drop_path_, [&](const Box& path) { return path.overlaps(box); })) {
        total += well_.drop_ticks > 0 ? 300 : 10;
      }
    }
    // Where it would come down matters too, or it would leap at what it cannot reach for ever.
    const Point below = solids_.cell_at(platformer::feet(box) - Point{0, 1});
    const int column = std::clamp(below.x, 0, tetris::board_width - 1);
    const tetris::Rows under = tetris::rows_below(std::clamp(below.y, 0, tetris::board_height));
    const Box landing = solids_.standing_in({column, tetris::top_of(solids_.board.columns[column] & under)});
    // So does being under a roof, which the next piece may close.
    if (stack_.has_roof_over(landing)) total += landed_.walls_in(landing) ? 4000 : 1200;
    return total + (hurt(landing, horizon_ticks) ? mishap_cost : 0) + 12 * (landing.y - destination_.y) +
           (arrived ? 0 : 10 * distance_(landing));
  }

 private:
  bool hurt(const Box& box, int ticks_on) const {
    return box.bottom() > well_.lava_y() - 2 ||
           std::ranges::any_of(well_.rubble, [&](const climb::Rubble& rock) {
             const int fallen_px = std::max(ticks_on - rock.warning_ticks, 0) * climb::rubble_fall_px;
             return rock.box().moved({0, fallen_px}).grown(2).overlaps(box);
           });
  }

  const platformer::Tuning& tuning_;
  const Well& well_;
  const Climber& self_;
  WellGrid stack_;
  WellGrid solids_;
  WellGrid landed_;  ///< The stack once the piece has dropped.
  Point destination_;
  Distances distance_;
  std::vector<Box> drop_path_;
  std::vector<Input> inputs_;
};

}  // namespace

void ClimbRunnerBot::run(const climb::World& world, const Well& well, const Climber& self,
                         std::vector<Input>& inputs) {
  const bool due = (calls_++ + self.player) % runner_skills[skill_].think_ticks == 0;
  if (skill_ == stand_in_skill) {
    if (due) stand_in(well, self, inputs);
    return;
  }
  roofed_ticks_ = !self.mishap && well.stack().has_roof_over(self.box()) ? roofed_ticks_ + 1 : 0;
  if ((roofed_ticks_ > cave_timeout_ticks) != self.controls.holds(Key::retry)) {
    inputs.push_back({.key = Key::retry, .down = !self.controls.holds(Key::retry)});
  }
  if (self.mishap) {
    plan_ = MovePlayer();
  } else if (due) {
    think(world, well, self);
  }
  plan_.play(self.controls.held, self.player, inputs);
}

void ClimbRunnerBot::think(const climb::World& world, const Well& well, const Climber& self) {
  if (needs_a_step(well, self)) {
    plan_ = MovePlayer(std::vector{Move{key_bit(Key::down)}});
    return;
  }
  const RunnerSkill& skill = runner_skills[skill_];
  const Point target = destination(world.goal_row, well, self.box());
  PlanEvaluator evaluator(world.behaviour().runner_tuning(), well, self, target);
  int least = evaluator.cost(plan_);
  for (int attempt = 0; attempt <= skill.tries; ++attempt) {
    // The first attempt is to do nothing.
    MovePlayer plan;
    if (attempt > 0) {
      plan = MovePlayer(
          random_moves(random_, platformer::sign(target.x - self.box().centre().x), skill.dash_percent));
    }
    if (const int cost = evaluator.cost(plan); cost < least) {
      least = cost;
      plan_ = std::move(plan);
    }
  }
}

/// Changes one key: it hops towards the highest ground.
void ClimbRunnerBot::stand_in(const Well& well, const Climber& self, std::vector<Input>& inputs) {
  const bool left = destination(0, well, self.box()).x < self.box().centre().x;
  const Key ahead = left ? Key::left : Key::right;
  const Key behind = left ? Key::right : Key::left;
  Key key = self.controls.holds(Key::dash) || random_.percent(10) ? Key::dash : Key::jump;
  if (!self.controls.holds(ahead)) key = ahead;
  if (self.controls.holds(behind)) key = behind;
  inputs.push_back({.key = key, .down = !self.controls.holds(key)});
}

}  // namespace stackrun::bots
