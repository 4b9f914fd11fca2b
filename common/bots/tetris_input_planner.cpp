#include "common/bots/tetris_input_planner.hpp"

namespace stackrun::bots {

using namespace tetris;

void TetrisInputPlanner::act(const modes::World& held, std::vector<Input>& inputs) {
  press_keys(held.as<World>(), inputs);
}

void TetrisInputPlanner::press_keys(const World& world, std::vector<Input>& inputs) {
  if (world.over()) return;
  // The first call, or the world has been put back to an earlier time.
  if (!last_press_ || world.tick < *last_press_) {
    last_press_ = world.tick - timing_.press_ticks;
    drop_due_ = world.tick + timing_.piece_ticks;
  }
  if (const std::optional<Input> input = next_input(world)) inputs.push_back(*input);
}

std::vector<Choice> TetrisInputPlanner::choices(const World& world) const {
  const MoveModel model = move_model(world);
  std::vector<Choice> all;
  const auto add = [&](bool hold, Placement start) {
    for (const Placement landing : find_landings(model, start)) all.push_back({hold, landing});
  };
  const Piece piece = world.falling->piece;
  add(false, {piece, world.falling->spin});
  if (!world.can_hold()) return all;
  const std::optional<Piece> other =
      model.board.spawn_position(world.hold ? *world.hold : world.queue.front());
  if (other && other->shape != piece.shape) {
    add(true, {other->moved({0, -std::min(model.rows_per_press, model.board.drop_distance(*other))})});
  }
  return all;
}

std::optional<Input> TetrisInputPlanner::next_input(const World& world) {
  if (world.controls.held != 0) {
    const std::optional<Key> key = key_to_release(world);
    return key ? std::optional(Input{.key = *key}) : std::nullopt;
  }
  if (!world.falling || world.tick - *last_press_ < timing_.press_ticks) return std::nullopt;
  const std::optional<Key> key = key_to_press(world);
  if (!key) return std::nullopt;
  last_press_ = world.tick;
  return Input{.key = *key, .down = true};
}

std::optional<Key> TetrisInputPlanner::key_to_release(const World& world) const {
  const auto key = static_cast<Key>(std::countr_zero(world.controls.held));
  if (key == Key::soft_drop) {
    const bool sinking = plan_holds(world) && world.falling->piece.y > soft_drop_row_ &&
                         world.falling->piece != *world.ghost();
    return sinking ? std::nullopt : std::optional(key);
  }
  const int das_ticks = tenths_of_ms(world.controls.handling.das_ms) / tenths_per_tick;
  const bool due = world.tick - *last_press_ >= std::min(timing_.press_ticks / 2, das_ticks);
  return due ? std::optional(key) : std::nullopt;
}

std::optional<Key> TetrisInputPlanner::key_to_press(const World& world) {
  if (!plan_holds(world)) {
    plan_.reset();
    const std::optional<Choice> choice = choose(world);
    if (!choice) return std::nullopt;
    plan_ = Plan{*choice, world.stack.board, world.stats.pieces};
  }
  if (plan_->choice.hold && !world.hold_used) return Key::hold;

  const MoveModel model = move_model(world);
  const Placement here = {world.falling->piece, world.falling->spin};
  const Placement goal = plan_->choice.placement;
  std::optional<Route>& route = plan_->route;
  if (!route || model.follow(here, *route) != goal) route = find_route(model, here, goal);
  if (!route) {
    plan_.reset();
    return std::nullopt;
  }
  if (!route->empty()) {
    const RouteStep step = route->front();
    route->erase(route->begin());
    soft_drop_row_ = step.row;
    return step.key;
  }
  if (world.tick < drop_due_ || world.hard_drop_guard_ticks > 0) return std::nullopt;
  // A slow piece is made up for by the next ones, but a long wait is not.
  drop_due_ = std::max(drop_due_ + timing_.piece_ticks, world.tick - timing_.piece_ticks);
  return Key::hard_drop;
}

bool TetrisInputPlanner::plan_holds(const World& world) const {
  if (!plan_ || !world.falling || plan_->pieces != world.stats.pieces || plan_->board != world.stack.board) {
    return false;
  }
  return (plan_->choice.hold && !world.hold_used) ||
         world.falling->piece.shape == plan_->choice.placement.piece.shape;
}

MoveModel TetrisInputPlanner::move_model(const World& world) const {
  const Gravity gravity = world.gravity();
  // Rounds up, but takes a slow fall as none.
  const int rows_per_press = (gravity * timing_.press_ticks + one_row * 3 / 4) / one_row;
  const bool row_by_row = soft_drop_gravity(gravity, world.controls.handling.soft_drop_factor) <= one_row;
  return {world.stack.board, world.config.rotation, rows_per_press,
          row_by_row ? tucks_ : std::min(tucks_, TuckPolicy::on_the_ground)};
}

}  // namespace stackrun::bots
