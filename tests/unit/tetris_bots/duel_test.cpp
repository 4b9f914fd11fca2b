#include <fstream>
#include <random>

#include <gmock/gmock.h>

#include "common/bots/bot_match.hpp"
#include "common/wire/replay.hpp"
#include "tests/support/tetris/editable_match.hpp"
#include "tools/sim/duel/duel_bot.hpp"
#include "tools/sim/duel/game.hpp"

namespace stackrun::sim {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

const std::string greeting = R"(echo '{"type":"info","name":null}'; read rules; echo '{"type":"ready"}'; )";

/// A shell command that gives these lists of moves in turn, amid noise that has to be ignored.
std::string mock_bot(const std::vector<std::string>& answers, const std::string& log = "/dev/null") {
  const std::string await_suggest =
      "while read -r line; do echo \"$line\" >>" + log + "; case $line in *suggest*) break; esac; done; ";
  const std::string noise = R"(echo 'thinking...'; echo '{"type":"news"}'; )";
  std::string command = greeting;
  for (const std::string& moves : answers) {
    command.append(await_suggest).append(noise);
    command.append(R"(echo '{"type":"suggestion","extra":null,"moves":)").append(moves).append("}'; ");
  }
  return command + "while read -r line; do case $line in *quit*) exit; esac; done";
}

std::string move(const std::string& shape, const std::string& facing, int x, int y) {
  return R"({"spin":null,"location":{"type":")" + shape + R"(","orientation":")" + facing + R"(","x":)" +
         std::to_string(x) + R"(,"y":)" + std::to_string(y) + "}}";
}

GameResult duel(const std::vector<std::string>& names, const GameOptions& options,
                std::chrono::milliseconds patience = 5s) {
  std::vector<NamedBot> named_bots;
  named_bots.reserve(names.size());
  for (const std::string& name : names)
    named_bots.push_back({"bot", make_duel_bot(name, {1ms, patience}, options.seed)});
  return play_game(named_bots, options);
}

/// An outside bot in a practice match, which lets a test choose the pieces.
struct Seated : bots::BotMatch {
  Seated(const std::string& queue, const std::string& command, bool live = false)
      : BotMatch(modes::setup_of(modes::practice, 1, {.queue = queue}), {}) {
    players[0] = make_tbp_bot(command, {.think = 1ms, .live = live});
  }

  std::vector<std::string> board_after(int pieces) {
    while (world<tetris::World>().stats.pieces < pieces) play(1);
    return tetris::board_rows(world<tetris::World>().stack.board);
  }
};

TEST(OutsideBot, PlaysItsFirstLegalMoveAboutTheProtocolsCentres) {
  const std::vector<std::string> answers = {
      "[]",
      "[null," + move("Z", "north", 4, 0) + "," + move("I", "north", 1, 5) + "," + move("I", "south", 2, 0) +
          "]",
      "[" + move("O", "west", 9, 0) + "]", "[" + move("I", "east", 4, 2) + "]",
      "[" + move("T", "south", 6, 1) + "]"};
  EXPECT_THAT(Seated("ITOIJ", mock_bot(answers)).board_after(4),
              testing::ElementsAre("....#.....", "....#.....", "....######", "#####.#.##"));
}

TEST(OutsideBot, IsToldOfNewPiecesAndIsRestartedOnlyAfterGarbage) {
  const std::string log = testing::TempDir() + std::to_string(std::random_device()()) + ".log";
  Seated seated("OOOOOOOO",
                mock_bot({"[" + move("O", "north", 0, 0) + "]", "[" + move("O", "north", 2, 0) + "]",
                          "[" + move("O", "north", 4, 1) + "]"},
                         log));
  seated.board_after(1);
  seated.match.apply(0, make_event(tetris::EventKind::garbage, {1, 9}));
  seated.board_after(3);
  std::vector<std::string> types;
  std::string last_start;
  std::ifstream stream(log);
  for (std::string line; std::getline(stream, line);) {
    const std::size_t start = line.rfind(R"("type":")") + 8;
    types.push_back(line.substr(start, line.size() - 2 - start));
    if (types.back() == "start") last_start = line;
  }
  std::filesystem::remove(log);
  EXPECT_THAT(types, testing::ElementsAre("start", "suggest", "play", "new_piece", "suggest", "play", "stop",
                                          "start", "suggest"));
  EXPECT_THAT(last_start,
              HasSubstr(R"("board":[["G","G","G","G","G","G","G","G","G",null],["O","O","O","O",null,)"));
}

TEST(OutsideBot, InALiveRoomNeverHoldsUpATick) {
  Seated seated("O", "cat >/dev/null", true);
  // Waiting for its greeting would end in a Forfeit.
  EXPECT_NO_THROW(seated.play(1));
  EXPECT_TRUE(seated.inputs.empty());
}

TEST(Duel, ABotThatMisbehavesLosesAndTheReasonIsGiven) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"exit 1", "exited"},
      {greeting + "read start; exit 1", "exited"},
      {R"(echo '{"type":"info"}'; read rules; echo '{"type":"error","reason":"unsupported_rules"}'; cat)",
       "unsupported_rules"},
      {mock_bot({"[" + move("T", "north", 4, 7) + "]"}), "illegal move"},
      {mock_bot({R"([{"location":{"type":"T","orientation":3,"x":1e99,"y":"0"}}])"}), "illegal move"},
      {mock_bot(std::vector<std::string>(10, "null")), "suggested no move"},
      {"head -c 2000000 /dev/zero; cat", "more than 1 MiB"},
  };
  for (const auto& [command, reason] : cases) {
    const GameResult result = duel({command, "builtin:0"}, {});
    EXPECT_THAT(result.bots[0].forfeit, HasSubstr(reason));
    EXPECT_FALSE(result.bots[0].won);
    EXPECT_TRUE(result.bots[1].won);
  }
}

TEST(Duel, SilenceAndEndlessChatterBothForfeit) {
  for (const char* command : {"sleep 30", "yes | head -n 5000000; sleep 30"}) {
    EXPECT_EQ(duel({command}, {}, 50ms).bots[0].forfeit, "sent no \"info\" within 50 ms");
  }
}

TEST(Duel, EachOfTheLowerLevelsBeatsTheOneBelow) {
  for (int level = 2; level <= 4; ++level) {
    int wins = 0;
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      const GameResult result =
          duel({"builtin:" + std::to_string(level), "builtin:" + std::to_string(level - 1)}, {.seed = seed});
      if (result.bots[0].won) ++wins;
    }
    EXPECT_GE(wins, 4) << level;
  }
}

TEST(Duel, IsDrawnAtThePieceLimitAndItsRecordingVerifies) {
  const GameResult result = duel({"builtin", "builtin:0"}, {.pieces = 12, .record = true});
  EXPECT_FALSE(result.bots[0].won || result.bots[1].won);
  const std::vector<wire::Replay> replays = wire::read_replays(result.replay);
  EXPECT_EQ(flatten(replays.at(0).end.worlds.at(1).as<tetris::World>().stats), flatten(result.bots[1].stats));
}

TEST(Duel, RefusesALevelThatDoesNotExist) {
  EXPECT_THROW(make_duel_bot("builtin:6", {}, 1), std::invalid_argument);
}

}  // namespace
}  // namespace stackrun::sim
