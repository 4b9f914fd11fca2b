#include <gmock/gmock.h>

#include "common/bots/bot_match.hpp"
#include "common/bots/tetris_bot.hpp"
#include "common/tetris/placements.hpp"
#include "tests/support/tetris/editable_match.hpp"
#include "tests/support/tetris/game.hpp"

namespace stackrun::bots {
namespace {

using modes::setup_of;
using namespace tetris;

const Drawing t_slot = {"##........", "#...######", "##.#######"};

void play_tick(Bot& bot, Game& game) {
  std::vector<Input> inputs;
  bot.act(modes::World(game.world), inputs);
  for (const Input& input : inputs) game.world.apply(input, game.cues);
  game.step();
}

void play_pieces(Game& game, int skill, int pieces) {
  TetrisBot bot(tetris_skill(skill), 1);
  for (int tick = 0; tick < 200 * pieces && game.world.stats.pieces < pieces; ++tick) play_tick(bot, game);
}

TEST(StandIn, PlacesTwoPiecesASecondAndSurvivesWhileItAttacks) {
  int seconds = 0;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    BotMatch game(setup_of(modes::versus, 2), {stand_in_skill}, seed);
    game.play(600 * ticks_per_second);
    const Stats& stats = game.world<World>().stats;
    EXPECT_NEAR(stats.pieces * 60.0 / stats.ticks, 2, 0.1);
    EXPECT_GT(stats.attack, stats.pieces / 10);
    EXPECT_NE(game.world<World>(0).stack.board, game.world<World>(1).stack.board);
    seconds += stats.ticks / ticks_per_second;
  }
  EXPECT_GT(seconds, 5 * 60);
}

TEST(TetrisBot, SendsAtMostOneInputATickAndKeepsItsPace) {
  for (int skill = 0; skill <= max_skill; ++skill) {
    BotMatch game(setup_of(modes::ultra, 1), {skill});
    const int piece_ticks = tetris_skill(skill).timing.piece_ticks;
    for (int tick = 0; tick < 20 * piece_ticks; ++tick) {
      game.play(1);
      ASSERT_LE(game.inputs.size(), 1);
    }
    EXPECT_NEAR(game.world<World>().stats.pieces, 19, 2) << skill;
  }
}

TEST(TetrisBot, RepeatsAGameFromItsSeed) {
  std::vector<std::uint64_t> hashes;
  for (int run = 0; run < 2; ++run) {
    BotMatch game(setup_of(modes::versus, 2), {3}, 7);
    game.play(20 * ticks_per_second);
    hashes.push_back(game.match.world(0).hash());
  }
  EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(TetrisBot, SpinsATIntoItsSlotUnderAnyHandling) {
  for (const Handling handling :
       {Handling{}, Handling{17, 0, Handling::instant}, Handling{333, 83, 5, 333}}) {
    Game game("T", t_slot, {.fixed_gravity = 0}, handling);
    play_pieces(game, 4, 1);
    EXPECT_EQ(game.world.stats.attack, 4);
  }
}

TEST(TetrisBot, BuildsSpinsAndKeepsBackToBack) {
  BotMatch game(setup_of(modes::ultra, 1), {4});
  game.play(120 * ticks_per_second);
  // Quads alone, all back-to-back, would give 0.5.
  EXPECT_GT(game.world<World>().stats.attack, game.world<World>().stats.pieces * 0.65);
}

TEST(TetrisBot, ClearsALineRatherThanLetDeadlyGarbageRise) {
  Drawing board(13, "#########.");
  board.front() = "#######...";
  for (const int pending : {0, 8}) {
    // The L can clear the top row, but that ends the back-to-back chain.
    Game game("L", board, {.garbage_delay_ticks = 0, .fixed_gravity = 0});
    game.world.chain.back_to_back = 3;
    game.world.apply(make_event(EventKind::garbage, {pending, 0}), game.cues);
    play_pieces(game, 3, 1);
    EXPECT_EQ(game.world.stats.lines > 0, pending > 0);
  }
}

TEST(TetrisBot, SavesItselfByAClearAboveTheVisibleRows) {
  // Wherever the I can go it locks above the top, and it clears a line in only one place.
  Drawing board(visible_rows + 1, ".#########");
  board.front() = "##....####";
  for (const Version version : {Version::v1, Version::v2}) {
    Game game("", {}, {.fixed_gravity = 0}, {}, version);
    game.deal("I");
    game.world.stack = parse_stack(board);
    game.world.falling = FallingPiece::from(Piece::spawned(Shape::i).moved({0, 1}));
    play_pieces(game, 2, 1);
    EXPECT_EQ(game.world.over(), version == Version::v1);
  }
}

TEST(TetrisBot, PlaysTheSameGameWithTheOptionsForNewPiecesOn) {
  modes::Setup setup = setup_of(modes::ultra, 1);
  BotMatch plain(setup, {3});
  setup.seats[0].handling = {.guard_soft_drop = true, .initial_hold = true, .initial_rotation = true};
  BotMatch eager(setup, {3});
  for (BotMatch* game : {&plain, &eager}) game->play(60 * ticks_per_second);
  EXPECT_GT(plain.world<World>().stats.lines, 20);
  EXPECT_EQ(flatten(eager.world<World>().stats), flatten(plain.world<World>().stats));
}

TEST(TetrisBot, PlaysOnAtTwentyRowsATick) {
  BotMatch game(setup_of(modes::marathon, 1, {.start_level = 20}), {4});
  game.play(60 * ticks_per_second);
  EXPECT_FALSE(game.world<World>().over());
  EXPECT_GT(game.world<World>().stats.lines, 40);
}

TEST(TetrisBot, RecoversWhenTheWorldChangesUnderIt) {
  Game game("", {}, {.garbage_delay_ticks = 0});
  TetrisBot bot(tetris_skill(3), 1);
  Random random;
  World earlier = game.world;
  for (int tick = 0; tick < 6000; ++tick) {
    if (game.world.queue.size() < preview_count) game.deal("IOTJLSZ");
    if (tick % 400 == 0) game.world.apply(make_event(EventKind::garbage, {1, random.below(10)}), game.cues);
    if (random.percent(1)) game.press(Key::release_all);
    if (tick % 97 == 80) earlier = game.world;
    if (tick % 97 == 96) game.world = earlier;
    play_tick(bot, game);
  }
  EXPECT_FALSE(game.world.over());
  EXPECT_GT(game.world.stats.lines, 40);
}

TEST(TetrisBot, CannotSeePastThePreviewsOrIntoPendingGarbage) {
  std::vector<Board> boards;
  for (const int variant : {0, 1}) {
    Game game(variant == 0 ? "SZOLJITTT" : "SZOLJIOOO", t_slot, {.garbage_delay_ticks = 300});
    game.world.apply(make_event(EventKind::garbage, {4, 9 * variant}), game.cues);
    play_pieces(game, 5, 1);
    boards.push_back(game.world.stack.board);
  }
  EXPECT_EQ(boards[0], boards[1]);
}

TEST(Routes, LeadToEveryPlacementOfTheGenerator) {
  const Board board =
      parse_stack(Drawing{"##.....###", "#.......##", "##..#....#", "#...##.###", "##.###..##"}).board;
  for (const Shape shape : parse_shapes(shape_letters)) {
    const MoveModel model = {.board = board, .rotation = {true, true}, .tucks = TuckPolicy::anywhere};
    const Placement start = {*board.spawn_position(shape)};
    const Placements placements = find_placements(board, start.piece, {model.rotation, true});
    EXPECT_THAT(find_landings(model, start),
                testing::UnorderedElementsAreArray(placements.data(), placements.size()));
    for (const Placement goal : placements)
      EXPECT_EQ(model.follow(start, find_route(model, start, goal).value()), goal);
  }
}

}  // namespace
}  // namespace stackrun::bots
