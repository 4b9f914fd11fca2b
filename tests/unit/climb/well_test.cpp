// Runners, the lift, items, rubble and lava.
#include <gtest/gtest.h>

#include "tests/unit/climb/drawn_round.hpp"

namespace stackrun::climb {
namespace {

/// A pillar at the left wall, with the runner on top.
Drawing pillar(int rows) {
  Drawing drawing(rows + 1, "#.........");
  drawing.front() = "@.........";
  return drawing;
}

TEST(Walls, GiveNoWallJumpButBlocksDo) {
  for (const bool blocks : {false, true}) {
    DrawnRound round(Drawing(12, blocks ? "#........." : ".........."));
    round.send(runner, Key::left, true);
    for (int jump = 0; jump < 6; ++jump) {
      round.play(9);
      round.tap(runner, Key::jump);
    }
    EXPECT_EQ(round.count_cues(platformer::CueKind::wall_jump) > 0, blocks);
  }
}

TEST(Runner, JumpsOneBlockAndDashesThreeMore) {
  const auto mounts = [](int rows, bool dash) {
    DrawnRound round(Drawing(rows, "..########"));
    round.send(runner, Key::jump, true);
    round.send(runner, Key::up, true);
    round.play(18);
    if (dash) round.tap(runner, Key::dash);
    round.play(1);
    round.send(runner, Key::right, true);
    round.play(50);
    return round.well().best_row == rows;
  };
  EXPECT_TRUE(mounts(1, false));
  EXPECT_FALSE(mounts(2, false));
  EXPECT_TRUE(mounts(4, true));
  EXPECT_FALSE(mounts(5, true));
}

TEST(Runner, HasTheDashCooldownOfTheRoundsVersion) {
  for (const Version version : {Version::v1, Version::v2}) {
    DrawnRound round({"@........."});
    round.world.version = version;
    for (int tick = 0; tick < 30; ++tick) {
      round.tap(runner, Key::dash);
      round.play(1);
    }
    EXPECT_EQ(round.count_cues(platformer::CueKind::dash), version == Version::v1 ? 3 : 2);
  }
}

TEST(Runner, JumpsWithDownHeldSinceNoBlockIsOneWay) {
  DrawnRound round({"@.........", "#........."});
  round.send(runner, Key::down, true);
  round.tap(runner, Key::jump);
  round.play(1);
  EXPECT_EQ(round.count_cues(platformer::CueKind::jump), 1);
}

TEST(Runner, WhoIsWalledInReturnsInTheOpenWithinThreeSeconds) {
  DrawnRound round({"###.......", "#@#.......", "#.#......."});
  round.play(walled_in_ticks);
  EXPECT_EQ(round.climber().mishap, Mishap::walled_in);
  round.play(3 * ticks_per_second - walled_in_ticks);
  EXPECT_FALSE(round.climber().mishap);
  EXPECT_EQ(round.cell(), (Point{3, 0})) << "no higher than it had stood";
}

TEST(Runner, InAWindingCaveIsNotWalledIn) {
  DrawnRound round({"#####.....", "#...#.....", "#.#.#.....", "#@#......."});
  round.play(2 * walled_in_ticks);
  EXPECT_EQ(round.climber().mishaps, 0);
}

TEST(Runner, PointsAtTheGroundAheadOrAtTheFootOfACliff) {
  for (const int rows : {1, 3}) {
    DrawnRound round(Drawing(rows, "..#......."));
    round.tap(runner, Key::down);
    round.play(1);
    EXPECT_GT(round.climber().mark.ticks_left, 0);
    EXPECT_EQ(round.well().stack().cell_at(round.climber().mark.at), (rows == 1 ? Point{2, 1} : Point{1, 0}));
  }
}

TEST(Lift, FollowsARunnerForAsLongAsItHasCharge) {
  DrawnRound round(pillar(lift_call_rows + 5));
  const Box before = round.climber().box();
  round.play(6 * lift_row_ticks);
  EXPECT_EQ(round.well().floor_row, starting_charge);
  EXPECT_EQ(round.well().charge, 0);
  EXPECT_EQ(round.climber().box(), before);
  EXPECT_EQ(round.well().game.stack.board.height(), lift_call_rows + 5 - starting_charge);
}

TEST(Lift, WaitsForARunnerAndNotForTheStack) {
  DrawnRound round(Drawing(lift_call_rows + 5, "#........."));
  round.play(6 * lift_row_ticks);
  EXPECT_EQ(round.well().floor_row, 0);
}

TEST(Items, HelpTheBuilder) {
  const auto after_taking = [](ItemKind kind) {
    DrawnRound round({"@........."});
    round.well().lava = Fixed::whole(-1);
    round.well().item = {kind, round.climber().box().centre()};
    round.play(ticks_per_second);
    EXPECT_EQ(round.climber().items, 1);
    return round.well();
  };
  EXPECT_EQ(after_taking(ItemKind::gem).charge, starting_charge + charge_per_gem);
  EXPECT_EQ(after_taking(ItemKind::beam).game.previews().front(), tetris::Shape::i);
  EXPECT_LT(after_taking(ItemKind::frost).lava, Fixed::whole(-cell_px));
}

/// The rolls are all zero, so the rock comes straight down on the runner.
void drop_rock(DrawnRound& round) {
  round.world.apply(make_event(EventKind::rubble_rolls), round.cues);
  round.well().rubble_due = 1;
  round.play(rubble_warning_ticks);
  EXPECT_EQ(round.count_cues(CueKind::rubble_warning), 1);
  EXPECT_FALSE(round.climber().mishap);
  round.play(70);
}

TEST(Rubble, IsAnnouncedHitsARunnerAndBreaksACell) {
  DrawnRound round({".@........", "###.......", "###......."});
  drop_rock(round);
  EXPECT_EQ(round.climber().mishap, Mishap::rubble);
  EXPECT_EQ(round.rows(), (Drawing{"#.#.......", "###......."}));
}

TEST(Rubble, BurstsOnTheFallingPiece) {
  DrawnRound round({"....@.....", "...###...."});
  round.hang_piece({4, 8});
  drop_rock(round);
  EXPECT_EQ(round.count_cues(CueKind::rubble_burst), 1);
  EXPECT_FALSE(round.climber().mishap);
  EXPECT_EQ(round.rows(), (Drawing{"...###...."}));
}

TEST(Lava, BurnsARunnerWhoThenReturnsAboveIt) {
  DrawnRound round(Drawing(3, ".........#"));
  round.well().lava = Fixed::whole(cell_px);
  round.play(1);
  EXPECT_EQ(round.climber().mishap, Mishap::lava);
  round.play(respawn_ticks);
  EXPECT_EQ(round.cell(), (Point{9, 3}));
}

TEST(Lava, DrownsAWellUnlessItsBuilderGetsAboveItInTime) {
  for (const bool builds : {false, true}) {
    DrawnRound round({});
    round.well().lava = Fixed::whole(cell_px);
    round.play(drowning_ticks);
    if (builds) round.tap(builder, Key::hard_drop);
    round.play(1);
    EXPECT_EQ(round.world.over(), !builds);
  }
}

TEST(Goal, IsReachedByTouchingIt) {
  DrawnRound round(pillar(4));
  round.world.goal_row = 6;
  round.play(10);
  EXPECT_FALSE(round.world.over());
  round.send(runner, Key::jump, true);
  round.play(20);
  EXPECT_EQ(round.well().status, WellStatus::summit);
  EXPECT_TRUE(round.world.over());
}

}  // namespace
}  // namespace stackrun::climb
