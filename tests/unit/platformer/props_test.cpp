#include <gtest/gtest.h>

#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

const Drawing walled_room = raised(60, {"#............................#",  //
                                        "#S..........................S#",  //
                                        "##############################"});
constexpr int room_floor_y = 62 * tile_px;

LevelObject crate(int x, int height_px = 0) {
  return {ObjectKind::crate, {x, room_floor_y - 12 - height_px, 12, 12}};
}
LevelObject ball(int x, int height_px = 0) {
  return {ObjectKind::ball, {x, room_floor_y - 8 - height_px, 8, 8}};
}

/// Steps through one bounce, and gives the height of the next apex.
int next_apex_px(Game& game) {
  game.step_until([&] { return game.prop().speed.y < Fixed{}; });
  int top = room_floor_y;
  game.step_until([&] {
    top = std::min(top, game.prop().box.bottom());
    return game.prop().speed.y > Fixed{};
  });
  return room_floor_y - top;
}

void take_hold(Game& game, int player = 0) {
  game.point(game.prop().box.centre(), player);
  game.press(Key::grab, player);
  game.step();
}

TEST(Ball, FallsExactlyAsHalfGTimesTSquared) {
  for (const bool classic : {false, true}) {
    Game game(walled_room, {.classic = classic}, {ball(100, 400)});
    const int start = game.prop().box.y;
    for (int ticks = 1; ticks <= 50; ++ticks) {
      game.step();
      const Fixed fallen = Fixed::whole(game.prop().box.y - start) + game.prop().remainder.y;
      ASSERT_EQ(fallen, game.world.compiled_level->tuning.gravity * ticks * ticks / 2);
    }
  }
}

TEST(Ball, ReturnsToItsReleaseHeightOnEachOfAThousandBounces) {
  for (const bool classic : {false, true}) {
    for (const int height_px : {9, 57, 100, 333, 480}) {
      Game game(walled_room, {.classic = classic}, {ball(100, height_px)});
      for (int bounce = 0; bounce < 1000; ++bounce) ASSERT_NEAR(next_apex_px(game), height_px, 1) << bounce;
    }
  }
}

TEST(Ball, IsKickedByARunnerAndReboundsFromWallsWithoutLoss) {
  Game game(walled_room, {}, {ball(60)});
  game.press(Key::right);
  game.step_until(CueKind::toss);
  game.release(Key::right);
  const Fixed kick = game.prop().speed.x;
  EXPECT_EQ(kick, Fixed::per_second(135));
  game.step_until([&] { return game.prop().speed.x != kick; });
  EXPECT_EQ(game.prop().speed.x, -kick);
}

TEST(Crate, ReboundsAtThreeQuartersOfItsSpeedAndComesFullyToRest) {
  Game game(walled_room, {}, {crate(100, 200)});
  game.step_until(CueKind::prop_impact);
  EXPECT_EQ(game.last(CueKind::prop_impact).args[3], 600);  // The root of 2 x 900 x 200.
  EXPECT_EQ(game.prop().speed.y, Fixed::per_second(-450));
  game.step(400);
  for (int tick = 0; tick < 100; ++tick) {
    game.step();
    ASSERT_EQ(game.prop().box, crate(100).box);
    ASSERT_EQ(game.prop().speed, FixedVector{});
  }
}

TEST(Crate, ReflectsOffACeiling) {
  Game game({"####", "....", "....", "S..C", "####"});
  game.prop().speed.y = Fixed::per_second(-300);
  game.step_until(CueKind::prop_impact);
  EXPECT_EQ(game.prop().box.y, tile_px);
  EXPECT_EQ((game.prop().speed.y * ticks_per_second).rounded(), 247);  // The root of 300² - 2 x 900 x 16.
}

TEST(Crate, ThatRisesByItsOwnHeightInATickDoesNotCarryItself) {
  Game game(walled_room, {}, {crate(100)});
  game.prop().speed.y = Fixed::whole(-12);
  game.step();
  EXPECT_EQ(game.prop().box, crate(100, 12).box);
}

TEST(Crate, TwoSlidingAtEachOtherStopOnContactAndNeverOverlap) {
  for (int px_per_s = 200; px_per_s <= 1900; px_per_s += 17) {
    Game game(walled_room, {}, {crate(80), crate(150)});
    game.prop(0).speed.x = Fixed::per_second(px_per_s);
    game.prop(1).speed.x = Fixed::per_second(-px_per_s);
    for (int tick = 0; tick < 60; ++tick) {
      game.step();
      ASSERT_LE(game.prop(0).box.right(), game.prop(1).box.x);
    }
    EXPECT_EQ(game.prop(0).box.right(), game.prop(1).box.x);
    EXPECT_EQ(game.prop(0).speed.x.magnitude() + game.prop(1).speed.x.magnitude(), Fixed{});
  }
}

TEST(Crate, StacksAndBearsARunner) {
  Game game(walled_room, {}, {crate(100, 20), crate(102, 50), crate(99, 90)});
  game.step(400);
  game.box() = {102, room_floor_y - 100, runner_width_px, runner_height_px};
  game.step_until(CueKind::land);
  EXPECT_EQ(game.box().bottom(), room_floor_y - 3 * 12);
}

TEST(Crate, IsPushedAt40PxASecondWithItsRowAndItsLoadUntilAWallStopsIt) {
  Game game(walled_room, {}, {crate(20), crate(32), crate(20, 12)});
  game.press(Key::right);
  game.step(30);
  const int start = game.prop().box.x;
  game.step(60);
  EXPECT_EQ(game.prop().box.x - start, 40);
  game.step(400);
  EXPECT_EQ(game.prop(1).box.right(), 29 * tile_px);
  EXPECT_EQ(game.prop(2).box.x, game.prop(0).box.x);
}

TEST(Crate, ThatFallsOutOfTheLevelReturnsToItsPlace) {
  Game game({".....", "S.C..", "###.."});
  const Box home = game.prop().box;
  game.prop().box.x += 12;
  game.step_until([&] { return game.world.props[0].state == PropState::lost; });
  game.step();
  EXPECT_EQ(game.prop().box, home);
}

/// The height of a held jump with this many crates stacked on the runner's head.
int jump_height_under_crates(int count, const Config& config) {
  std::vector<LevelObject> crates;
  crates.reserve(count);
  for (int index = 0; index < count; ++index) crates.push_back(crate(8, runner_height_px + 12 * index));
  Game game(walled_room, config, crates);
  game.step(30);
  game.press(Key::jump);
  int top = room_floor_y;
  for (int tick = 0; tick < 60; ++tick) {
    game.step();
    top = std::min(top, game.box().bottom());
  }
  return room_floor_y - top;
}

TEST(Crate, OnAHeadIsLiftedByAJumpOfFullHeight) {
  for (const bool classic : {false, true}) {
    const Config config = {.classic = classic};
    for (const int count : {1, 3}) {
      EXPECT_EQ(jump_height_under_crates(count, config), jump_height_under_crates(0, config)) << count;
      EXPECT_EQ(jump_height_under_crates(count, under(Version::v1, config)), 0) << count;
    }
  }
}

TEST(Crate, OnAHeadIsLiftedByADashUntilACeilingStopsBoth) {
  Game game({"###", "...", "...", ".C.", "...", ".S.", "###"});
  game.step(100);
  game.press(Key::up);
  game.tap(Key::dash);
  game.step(8);
  EXPECT_LE(game.prop().box.y, tile_px + 1);
  EXPECT_EQ(game.box().y, game.prop().box.bottom());
}

TEST(Drag, FollowsThePointerAndFallsWhenLetGo) {
  Game game(walled_room, {}, {crate(100)});
  take_hold(game);
  game.point({160, 300});
  game.step(90);
  EXPECT_EQ(game.prop().box.centre(), (Point{160, 300}));
  game.release(Key::grab);
  game.step(400);
  EXPECT_EQ(feet(game.prop().box), (Point{160, room_floor_y}));
}

TEST(Drag, ThrowsAtTheSpeedOfThePointer) {
  Game game(walled_room, {}, {crate(40)});
  take_hold(game);
  for (int tick = 0; tick < 30; ++tick) {
    game.point(game.player().pointer + Point{3, -2});
    game.step();
  }
  game.release(Key::grab);
  game.step();
  EXPECT_NEAR(game.prop().speed.x.steps, Fixed::whole(3).steps, Fixed::ratio(1, 10).steps);
}

TEST(Drag, HasOneHolderAtATime) {
  Game game(walled_room, {}, {crate(100)}, 2);
  take_hold(game, 1);
  take_hold(game, 0);
  EXPECT_EQ(game.world.props[0].player, 1);
  game.world.apply(make_event(EventKind::leave, {1}), game.cues);
  game.release(Key::grab);
  take_hold(game, 0);
  EXPECT_EQ(game.world.props[0].player, 0);
  EXPECT_EQ(game.count(CueKind::grab), 2);
}

TEST(Drag, IsOffInARaceAndShortInAnArena) {
  for (const Config& config : {race_config, arena_config}) {
    Game game(walled_room, config, {crate(100)});
    take_hold(game);
    EXPECT_EQ(game.count(CueKind::grab), 0);
  }
  Game game(walled_room, arena_config, {crate(30)});
  take_hold(game);
  game.point({200, room_floor_y - 20});
  game.step(60);
  EXPECT_EQ(game.prop().box.centre().x, game.box().centre().x + grab_reach_px);
}

TEST(Weapons, ADashSendsACrateOrABallAtARivalButHarmsNobodyInThePlayground) {
  for (const LevelObject& weapon : {crate(30), ball(30)}) {
    for (const Config& config : {arena_config, Config{}}) {
      Game game(walled_room, config, {weapon}, 2);
      game.box(1).x = 90;
      game.tap(Key::dash);
      game.step(40);
      EXPECT_EQ(game.player(0).score, config == arena_config ? 1 : 0) << static_cast<int>(weapon.kind);
      EXPECT_EQ(game.player(1).alive(), config != arena_config);
    }
  }
}

TEST(Weapons, ACrateThatNobodyThrewIsHarmless) {
  Game game(walled_room, arena_config, {crate(8, 200)}, 2);
  game.step(400);
  EXPECT_EQ(game.prop().box.bottom(), game.box().y);
  EXPECT_EQ(game.count(CueKind::death), 0);
}

}  // namespace
}  // namespace stackrun::platformer
