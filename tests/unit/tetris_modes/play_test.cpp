#include <set>

#include <gmock/gmock.h>

#include "common/bots/bot_match.hpp"
#include "tests/support/tetris/editable_match.hpp"

namespace stackrun::modes {
namespace {

using bots::BotMatch;
using tetris::Shape;

const std::vector<int> stand_ins = {bots::stand_in_skill};

/// Notes each piece as it joins the end of the queue.
void note_dealt(const tetris::World& world, std::vector<Shape>& dealt) {
  if (dealt.empty()) dealt.push_back(world.falling->piece.shape);
  for (std::size_t index = dealt.size() - world.drawn; index < world.queue.size(); ++index)
    dealt.push_back(world.queue[index]);
}

TEST(Dealing, GivesEveryoneTheSameBagsAndNeverMoreThanFourAhead) {
  BotMatch duel(setup_of(versus, 2, {.messiness_percent = 50}), {0, 2});
  BotMatch alone(setup_of(marathon, 1), stand_ins);
  std::array<std::vector<Shape>, 3> dealt;
  for (int tick = 0; tick < 30 * ticks_per_second; ++tick) {
    const std::array worlds = {&duel.world<tetris::World>(0), &duel.world<tetris::World>(1),
                               &alone.world<tetris::World>()};
    for (std::size_t index = 0; index < worlds.size(); ++index) {
      note_dealt(*worlds[index], dealt[index]);
      ASSERT_LE(worlds[index]->queue.size(), max_lookahead_pieces);
      ASSERT_GE(worlds[index]->queue.size(), max_lookahead_pieces - tetris::shape_count - 1);
    }
    duel.play(1);
    alone.play(1);
  }
  EXPECT_GT(duel.world<tetris::World>(0).stats.attack, 0);
  EXPECT_LT(dealt[1].size(), dealt[0].size());
  for (std::vector<Shape>& pieces : dealt) pieces.resize(49);
  EXPECT_EQ(dealt[0], dealt[1]);
  EXPECT_EQ(dealt[0], dealt[2]);
  for (auto bag = dealt[0].begin(); bag != dealt[0].end(); bag += 7)
    EXPECT_EQ(std::set(bag, bag + 7).size(), 7);
}

TEST(Dealing, DiffersFromSeedToSeed) {
  EXPECT_NE(Match(setup_of(sprint, 1), 1).world(0), Match(setup_of(sprint, 1), 2).world(0));
}

/// The first four groups of seven pieces in practice.
std::vector<std::string> bags_after(const std::string& queue, int version, std::uint64_t seed) {
  Setup setup = setup_of(practice, 1, {.queue = queue});
  setup.chosen_version = version;
  std::vector<Shape> dealt;
  note_dealt(Match(setup, seed).world(0).as<tetris::World>(), dealt);
  std::vector<std::string> bags(4);
  for (int index = 0; index < 28; ++index) bags[index / 7] += tetris::letter_of(dealt.at(index));
  return bags;
}

bool is_whole_bag(std::string_view letters) {
  return std::ranges::is_permutation(letters, tetris::shape_letters);
}

TEST(Dealing, CompletesTheLastBagOfAChosenQueue) {
  std::set<std::string> orders;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const std::vector<std::string> bags = bags_after("IJOLZTSJST", 2, seed);
    EXPECT_THAT(bags, testing::Each(testing::Truly(is_whole_bag)));
    EXPECT_THAT(bags[0] + bags[1], testing::StartsWith("IJOLZTSJST"));
    orders.insert(bags[1]);
  }
  EXPECT_GT(orders.size(), 5);
}

TEST(Dealing, KeepsBagsAtMultiplesOfSevenAfterAQueueThatRepeatsAShape) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const std::vector<std::string> bags = bags_after("TTT", 2, seed);
    EXPECT_THAT(bags[0], testing::StartsWith("TTT"));
    EXPECT_EQ(std::set(bags[0].begin(), bags[0].end()).size(), 5);
    EXPECT_TRUE(std::all_of(bags.begin() + 1, bags.end(), is_whole_bag));
  }
}

TEST(Dealing, UnderVersion1StartsANewBagStraightAfterAChosenQueue) {
  const std::vector<std::string> plain = bags_after("", 1, 1);
  const std::vector<std::string> chosen = bags_after("IJOLZTSJST", 1, 1);
  EXPECT_EQ(chosen[1] + chosen[2], "JST" + plain[0] + plain[1].substr(0, 4));
  EXPECT_EQ(bags_after("", 2, 1), plain);
}

TEST(Sprint, EndsAtFortyLinesWithTheTime) {
  BotMatch game(setup_of(sprint, 1), stand_ins);
  game.play(120 * ticks_per_second);
  EXPECT_THAT(game.world<tetris::World>().stats.lines, testing::AllOf(testing::Ge(40), testing::Le(43)));
  EXPECT_EQ(game.match.state().standings[0], (Standing{1, game.match.state().now.count - 1}));
}

TEST(Ultra, EndsAfterTwoMinutesWithTheScore) {
  BotMatch game(setup_of(ultra, 1), stand_ins);
  game.play(200 * ticks_per_second);
  EXPECT_EQ(game.match.state().now.count, 120 * ticks_per_second);
  EXPECT_EQ(game.match.state().standings[0], (Standing{1, game.world<tetris::World>().stats.score}));
}

TEST(Dig, ShowsEveryoneTheSameTenRowsAndEndsWhenAllAreDug) {
  BotMatch game(setup_of(dig, 2, {.dig_lines = 14}), {2});
  EXPECT_EQ(game.world<tetris::World>(0).stack.board.height(), 10);
  EXPECT_EQ(game.match.world(0), game.match.world(1));
  game.play(600 * ticks_per_second);
  EXPECT_EQ(game.world<tetris::World>().status, tetris::Status::finished);
  EXPECT_EQ(game.world<tetris::World>().stats.dug_lines, 14);
}

TEST(Practice, OpensWithTheChosenQueueAlsoForALateJoinerAndNeverEnds) {
  Match match(setup_of(practice, 1, {.start_level = 20, .queue = "ZZZIIT"}), 1);
  for (int tick = 0; tick < 6000; ++tick) match.play_tick();
  const int seat = match.join({}, match.state().now);
  match.play_tick();
  EXPECT_TRUE(
      std::ranges::equal(tetris_world(match.state(), seat).previews(), tetris::parse_shapes("ZZIIT")));
  EXPECT_GT(tetris_world(match.state(), 0).stats.pieces, 150);
  EXPECT_FALSE(match.finished());
}

TEST(Versus, EndsInOvertimeEvenIfNoGarbageEverRises) {
  Mode calm = versus;
  calm.make_world = [](const modes::Setup& setup, int seat, Tick start) {
    tetris::World world = versus.make_world(setup, seat, start).as<tetris::World>();
    world.config.garbage_cap = 0;
    world.config.fixed_gravity = 0;
    return World(world);
  };
  BotMatch game(setup_of(calm, 2), {2});
  game.play(600 * ticks_per_second);
  EXPECT_TRUE(game.match.finished());
  EXPECT_GT(game.world<tetris::World>().overtime_rows, 0);
}

TEST(Royale, OfAHundredRunsToOneWinner) {
  BotMatch game(setup_of(royale, 100), stand_ins);
  game.play(600 * ticks_per_second);
  ASSERT_TRUE(game.match.finished());
  const std::vector<int> places = places_of(game.match.state());
  EXPECT_EQ(std::ranges::count(places, 1), 1);
  EXPECT_EQ(std::ranges::count(places, 0), 0);
  int knockouts = 0;
  for (int seat = 0; seat < 100; ++seat) knockouts += game.world<tetris::World>(seat).targeting.knockouts;
  EXPECT_GT(knockouts, 50);
}

TEST(Rules, TheMultiplierSetBringsSrsPlusAndAllSpins) {
  const auto rotation = [](const Rules& rules) {
    return flatten(versus.make_world(setup_of(versus, 2, rules), 0, {}).as<tetris::World>().config.rotation);
  };
  EXPECT_EQ(rotation({}), (Numbers{0, 0}));
  EXPECT_EQ(rotation({.kicks = 1}), (Numbers{1, 0}));
  EXPECT_EQ(rotation({.attack = 1}), (Numbers{1, 1}));
}

}  // namespace
}  // namespace stackrun::modes
