// What the builder's pieces and clears do to runners.
#include <gtest/gtest.h>

#include "tests/unit/climb/drawn_round.hpp"

namespace stackrun::climb {
namespace {

TEST(HardDrop, IsInstantWhenNobodyIsInTheWay) {
  DrawnRound round({"@........."});
  round.tap(builder, Key::hard_drop);
  EXPECT_EQ(round.rows(), (Drawing{"....##....", "....##...."}));
}

TEST(HardDrop, CrushesARunnerOnlyAfterItsWarning) {
  DrawnRound round({"....@....."});
  round.tap(builder, Key::hard_drop);
  EXPECT_EQ(round.count_cues(CueKind::drop_warning), 1);
  round.play(drop_warning_ticks - 1);
  EXPECT_FALSE(round.climber().mishap);
  EXPECT_LT(round.well().game.falling->piece.low().y, 3) << "it travels";
  round.play(1);
  EXPECT_EQ(round.climber().mishap, Mishap::crushed);
  EXPECT_EQ(round.well().game.stats.pieces, 1);
  EXPECT_EQ(round.well().charge, starting_charge - charge_per_mishap);
}

TEST(HardDrop, CrushesARunnerAlsoWhenTheNextPieceHasAnInitialHoldOrRotation) {
  for (const Key key : {Key::hold, Key::cw}) {
    DrawnRound round({"....@....."}, "OTTT");
    round.well().game.controls.handling = {.initial_hold = true, .initial_rotation = true};
    round.tap(builder, Key::hard_drop);
    round.send(builder, key, true);
    round.play(drop_warning_ticks);
    EXPECT_EQ(round.count_cues(key == Key::hold ? tetris::CueKind::hold : tetris::CueKind::rotate), 1);
    EXPECT_EQ(round.climber().mishap, Mishap::crushed);
  }
}

TEST(HardDrop, LandsAsSoonAsTheRunnerIsOutAndCannotBeSteered) {
  DrawnRound round({"....@....."});
  round.tap(builder, Key::hard_drop);
  round.tap(builder, Key::left);
  round.send(runner, Key::left, true);
  round.play(drop_warning_ticks / 2);
  EXPECT_FALSE(round.climber().mishap);
  EXPECT_EQ(round.rows(), (Drawing{"....##....", "....##...."}));
}

TEST(HardDrop, IgnoresARunnerUnderARoof) {
  DrawnRound round({"...###....", "...#@....."});
  round.tap(builder, Key::hard_drop);
  EXPECT_EQ(round.well().game.stats.pieces, 1);
}

TEST(SoftDrop, SlowsDownOverARunner) {
  for (const bool beneath : {false, true}) {
    DrawnRound round({beneath ? "....@....." : "@........."});
    round.well().game.controls.handling.soft_drop_factor = tetris::Handling::instant;
    round.send(builder, Key::soft_drop, true);
    round.play(10);
    EXPECT_EQ(round.well().game.falling->piece.low().y, beneath ? 18 : 0);
    EXPECT_EQ(round.well().game.controls.handling.soft_drop_factor, tetris::Handling::instant);
  }
}

TEST(FallingPiece, CarriesItsRider) {
  DrawnRound round({});
  round.hang_piece({4, 5});
  round.stand_in({4, 7});
  round.tap(builder, Key::right);
  round.tap(builder, Key::right);
  EXPECT_EQ(round.cell(), (Point{6, 7}));
  round.tap(builder, Key::soft_drop);
  round.play(1);
  EXPECT_EQ(round.cell(), (Point{6, 6}));
}

TEST(FallingPiece, PushesARunnerAndCrushesItOnlyAgainstSomething) {
  DrawnRound round({"..@......."});
  round.hang_piece({3, 0});
  round.tap(builder, Key::left);
  round.tap(builder, Key::left);
  EXPECT_EQ(round.cell(), (Point{0, 0}));
  EXPECT_FALSE(round.climber().mishap);
  round.tap(builder, Key::left);
  EXPECT_EQ(round.climber().mishap, Mishap::crushed);
}

TEST(FallingPiece, NudgesARunnerThatItOnlyClips) {
  DrawnRound round({"...@......"});
  round.climber().runner.body.box.x = 4 * cell_px - 2;
  round.tap(builder, Key::hard_drop);
  round.play(drop_warning_ticks);
  EXPECT_FALSE(round.climber().mishap);
  EXPECT_EQ(round.climber().box().right(), 4 * cell_px);
}

TEST(Clear, LowersTheRunnerChargesTheLiftAndAttacks) {
  DrawnRound round({"@.........", "####..####", "####..####", "#........."});
  round.well().game.stack.paint({4, 0}, tetris::Colour::garbage);
  const Fixed lava = round.rival().lava;
  round.tap(builder, Key::hard_drop);
  round.play(1);
  EXPECT_EQ(round.well().charge, starting_charge + 2 * charge_per_line + 1);
  EXPECT_EQ(round.rival().rubble_due, 2);
  round.play(5 * lava_per_line_px);
  EXPECT_EQ(round.cell(), (Point{0, 1}));
  EXPECT_NEAR((round.rival().lava - lava).rounded(), 2 * lava_per_line_px, 3);
  EXPECT_TRUE(round.rival().game.stack.board.empty());
  EXPECT_EQ(round.rival().floor_row, 0);
}

TEST(Clear, TakesARunnerDownWithItsCave) {
  DrawnRound round({"###.......", "#@........", "####..####", "####..####"});
  round.tap(builder, Key::hard_drop);
  EXPECT_FALSE(round.climber().mishap);
  round.play(30);
  EXPECT_FALSE(round.well().stack().overlaps(round.climber().box()));
  EXPECT_EQ(round.cell().x, 1);
}

TEST(TopOut, CollapsesTheStackAndPlayGoesOn) {
  DrawnRound round(Drawing(19, "....##...."));
  round.tap(builder, Key::hard_drop);
  EXPECT_EQ(round.count_cues(CueKind::collapse), 1);
  EXPECT_EQ(round.count_cues(tetris::CueKind::lost), 0);
  EXPECT_EQ(round.well().game.stack.board.height(), collapse_to_rows);
  EXPECT_EQ(round.well().charge, 0);
  EXPECT_TRUE(round.well().game.falling);
  EXPECT_FALSE(round.world.over());
}

}  // namespace
}  // namespace stackrun::climb
