#include "common/wire/state.hpp"

#include "common/climb/world.hpp"
#include "common/platformer/world.hpp"
#include "common/tetris/world.hpp"
#include "common/wire/convert.hpp"

namespace stackrun::wire {
namespace {

void describe(const tetris::World& world, pb::Playfield& board) {
  for (std::string& row : tetris::board_rows(world.stack.board)) board.add_rows(std::move(row));
  if (world.falling) {
    const tetris::Piece piece = world.falling->piece;
    board.mutable_piece()->push_back(tetris::letter_of(piece.shape));
    board.set_rotation(static_cast<unsigned>(piece.facing));
    for (const Point cell : piece.cells()) *board.add_cells() = encode(cell);
  }
  if (world.hold) board.mutable_hold()->push_back(tetris::letter_of(*world.hold));
  board.set_hold_used(world.hold_used);
  for (const tetris::Shape shape : world.previews())
    board.mutable_previews()->push_back(tetris::letter_of(shape));
  board.set_pending_garbage(world.garbage.pending_lines());
  board.set_combo(world.chain.combo);
  board.set_back_to_back(world.chain.back_to_back);
  board.set_score(world.stats.score);
  board.set_lines(world.stats.lines);
  board.set_pieces(world.stats.pieces);
  board.set_attack(world.stats.attack);
}

void describe(const platformer::Body& body, pb::Body& message) {
  message.set_x(body.box.x);
  message.set_y(body.box.y);
  message.set_width(body.box.width);
  message.set_height(body.box.height);
  message.set_speed_x((body.speed.x * ticks_per_second).rounded());
  message.set_speed_y((body.speed.y * ticks_per_second).rounded());
}

void describe(const platformer::Runner& runner, pb::Runner& message) {
  describe(runner.body, *message.mutable_body());
  message.set_on_ground(runner.stance == platformer::Stance::ground);
  message.set_has_dash(runner.has_dash);
}

void describe_props(const platformer::World& world, pb::Course& course) {
  const auto add = [&](platformer::ObjectKind kind, const platformer::Body& body) {
    pb::Prop& prop = *course.add_props();
    prop.set_kind(static_cast<pb::LevelObject::Kind>(kind));
    describe(body, *prop.mutable_body());
  };
  for (const platformer::Prop& prop : world.props) {
    if (prop.state != platformer::PropState::lost) add(prop.kind, prop.body);
  }
  for (int index = 0; index < std::ssize(world.compiled_level->platforms); ++index) {
    add(platformer::ObjectKind::platform, {.box = world.platform_box(index)});
  }
  for (int index = 0; index < std::ssize(world.compiled_level->walkers); ++index) {
    if (!world.walker_stomped(index)) add(platformer::ObjectKind::walker, {.box = world.walker_box(index)});
  }
}

void describe(const platformer::World& world, int first_seat, pb::Course& course) {
  for (int index = 0; index < std::ssize(world.players); ++index) {
    const platformer::Player& player = world.players[index];
    if (player.life == platformer::Life::absent) continue;
    pb::Runner& runner = *course.add_runners();
    describe(player.runner, runner);
    runner.set_seat(first_seat + index);
    runner.set_alive(player.alive());
    runner.set_score(player.score);
    runner.set_coins(player.coins);
  }
  describe_props(world, course);
  for (const platformer::Crumble& crumble : world.crumbles) {
    if (crumble.gone()) *course.add_fallen_tiles() = encode(crumble.cell);
  }
  course.set_run_ticks(world.run_ticks());
  course.set_best_ticks(world.best.finish_ticks);
}

void describe(const climb::Well& well, pb::Well& message) {
  message.set_builder(well.builder);
  describe(well.game, *message.mutable_board());
  for (const climb::Climber& climber : well.climbers) {
    pb::Runner& runner = *message.add_runners();
    describe(climber.runner, runner);
    runner.set_seat(climber.player);
    runner.set_alive(!climber.mishap);
    runner.set_coins(climber.items);
    if (climber.mark.ticks_left > 0) *message.add_marks() = encode(climber.mark.at);
  }
  message.set_floor_row(well.floor_row);
  message.set_charge(well.charge);
  message.set_best_row(well.best_row);
  message.set_lava_y(well.lava_y());
  message.set_drop_ticks(well.drop_ticks);
  if (well.item) {
    message.mutable_item()->set_kind(static_cast<pb::Well::Item::Kind>(well.item->kind));
    *message.mutable_item()->mutable_at() = encode(well.item->at);
  }
  for (const climb::Rubble& rock : well.rubble) *message.add_rubble() = encode(rock.at);
}

void describe(const climb::World& world, pb::Climb& message) {
  for (const climb::Well& well : world.wells) describe(well, *message.add_wells());
  message.set_goal_row(world.goal_row);
}

}  // namespace

pb::WorldState world_state_of(const modes::MatchState& state, int index) {
  const modes::Mode& mode = *state.setup.mode;
  const modes::World& world = state.worlds[index];
  pb::WorldState message;
  message.set_tick(world.tick().count);
  message.set_over(world.over());
  switch (mode.game) {
    case modes::Game::tetris: describe(world.as<tetris::World>(), *message.mutable_board()); break;
    case modes::Game::platformer:
      describe(world.as<platformer::World>(), mode.seat_of(index, 0), *message.mutable_course());
      break;
    case modes::Game::climb: describe(world.as<climb::World>(), *message.mutable_climb()); break;
  }
  return message;
}

pb::State state_of(const modes::MatchState& state) {
  pb::State whole;
  whole.set_tick(state.now.count);
  for (int index = 0; index < std::ssize(state.worlds); ++index)
    *whole.add_worlds() = world_state_of(state, index);
  return whole;
}

}  // namespace stackrun::wire
