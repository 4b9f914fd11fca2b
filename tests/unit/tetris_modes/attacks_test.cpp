#include <gmock/gmock.h>

#include "tests/support/tetris/editable_match.hpp"

namespace stackrun::modes {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::SizeIs;
using tetris::Status;
using tetris::TargetStrategy;

void aim(EditableMatch& game, int seat, TargetStrategy strategy, int chosen = 0) {
  Cues cues;
  game.state.worlds[seat].apply(Input{.key = Key::aim, .at = {static_cast<int>(strategy), chosen}}, cues);
  for (const Cue& cue : cues) game.referee->observe(game.state, seat, cue);
  game.pass(ticks_per_second / 4);
}

/// Every seat aims at the next one.
EditableMatch ring(int players) {
  EditableMatch game(royale, players);
  for (int seat = 0; seat < players; ++seat) aim(game, seat, TargetStrategy::by_hand, (seat + 1) % players);
  return game;
}

/// Drops an I that completes so many lines.
void clear_lines(EditableMatch& game, int seat, int lines) {
  game.edit(seat, [&](tetris::World& world) {
    world.stack = tetris::parse_stack(std::vector<std::string>(lines, ".#########"));
    world.stack.paint({9, lines}, tetris::Colour::garbage);
    world.falling = tetris::FallingPiece::from({tetris::Shape::i, tetris::Facing::west, -1, 10});
  });
  Cues cues;
  game.state.worlds[seat].apply(Input{.key = Key::hard_drop, .down = true}, cues);
  for (const Cue& cue : cues) game.referee->observe(game.state, seat, cue);
}

TEST(Duel, AttacksSentAtTheSameMomentCancel) {
  for (const int messiness : {0, 100}) {
    EditableMatch game(versus, 2, {.messiness_percent = messiness});
    clear_lines(game, 0, 4);
    clear_lines(game, 1, 3);
    game.deliver();
    EXPECT_EQ(game.world(0).garbage.pending_lines(), 0);
    EXPECT_EQ(game.world(1).garbage.pending_lines(), 2);
  }
}

TEST(Duel, AnAttackThatWasSeenDoesNotCancelTwice) {
  EditableMatch game(versus, 2);
  clear_lines(game, 0, 2);
  game.deliver();
  clear_lines(game, 1, 4);
  game.deliver();
  EXPECT_EQ(game.world(0).garbage.pending_lines(), 3);
  EXPECT_EQ(game.world(1).garbage.pending_lines(), 0);
}

TEST(Garbage, HasOneHoleUnlessItIsMessy) {
  EXPECT_THAT(EditableMatch(versus, 2).attack(0, 10), SizeIs(1));
  const std::vector<PendingEvent> rows = EditableMatch(versus, 2, {.messiness_percent = 100}).attack(0, 10);
  ASSERT_THAT(rows, SizeIs(10));
  for (std::size_t row = 1; row < rows.size(); ++row)
    EXPECT_NE(rows[row].event.args[1], rows[row - 1].event.args[1]);
}

TEST(Royale, AimsByHandUntilThatRivalIsOut) {
  EditableMatch game = ring(3);
  EXPECT_EQ(game.world(0).targeting.target, 1);
  EXPECT_EQ(game.attack(0, 2).at(0).world, 1);
  game.reach(1, 10, Status::lost);
  EXPECT_EQ(game.world(0).targeting.target, 2);
}

TEST(Royale, AimingAtOneselfOrAtNobodyPicksARival) {
  for (const int chosen : {0, 99, -7, 100'000}) {
    EditableMatch game(royale, 2);
    aim(game, 0, TargetStrategy::by_hand, chosen);
    EXPECT_EQ(game.world(0).targeting.target, 1);
  }
}

TEST(Royale, FindsWhoeverIsNearestToLosing) {
  EditableMatch game = ring(8);
  game.edit(3, [](tetris::World& world) { world.stack.raise(9, 0); });
  game.edit(5, [](tetris::World& world) { world.stack.raise(6, 0); });
  game.attack(4, 4);
  aim(game, 0, TargetStrategy::knockouts);
  EXPECT_EQ(game.world(0).targeting.target, 5);
}

TEST(Royale, AKnockoutPassesOnBadgesWhichAddToAttacksAndDrawFire) {
  EditableMatch game = ring(8);
  game.attack(3, 1);
  game.reach(4, 10, Status::lost);
  game.attack(2, 1);
  game.leave(3);
  EXPECT_EQ(game.world(2).targeting.badge_points, 2);
  EXPECT_EQ(game.world(2).targeting.knockouts, 1);
  EXPECT_EQ(game.attack(2, 4).at(0).event.args[0], 5);
  aim(game, 7, TargetStrategy::badges);
  EXPECT_EQ(game.world(7).targeting.target, 2);
}

TEST(Royale, AnswersEveryAttackerWithTheBonusForBeingAimedAt) {
  EditableMatch game = ring(6);
  aim(game, 2, TargetStrategy::by_hand, 0);
  aim(game, 3, TargetStrategy::by_hand, 0);
  aim(game, 0, TargetStrategy::attackers);
  const std::vector<PendingEvent> sent = game.attack(0, 1);
  EXPECT_THAT(sent, ElementsAre(Field(&PendingEvent::world, 2), Field(&PendingEvent::world, 3),
                                Field(&PendingEvent::world, 5)));
  EXPECT_EQ(sent.at(0).event.args[0], 1 + 3);
  EXPECT_THAT(game.attack(0, 0), SizeIs(0));
}

TEST(Royale, AFloodOfAimsChangesTheTargetFourTimesASecond) {
  EditableMatch game = ring(100);
  int changes = 0;
  for (int tick = 0; tick < ticks_per_second; ++tick) {
    game.edit(
        0, [&](tetris::World& world) { world.targeting.chosen_seat = static_cast<std::int8_t>(2 + tick); });
    game.cue(0, tetris::CueKind::aimed);
    const auto before = game.world(0).targeting.target;
    game.pass();
    changes += game.world(0).targeting.target != before ? 1 : 0;
  }
  EXPECT_EQ(changes, 4);
}

}  // namespace
}  // namespace stackrun::modes
