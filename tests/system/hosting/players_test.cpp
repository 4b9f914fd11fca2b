// Programs that play on the real server: the load test, a seated bot and the example in Python.
#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

class Players : public ServerTest {
 protected:
  std::string address() const { return "127.0.0.1:" + std::to_string(port); }

  /// Makes a room of dig, whose matches are over quickly.
  TestClient& open_quick_room(const std::string& password = {}) {
    TestClient& host = sign_in({.password = password});
    host.send([](pb::ClientMessage& message) {
      pb::Configure& game = *message.mutable_enter()->mutable_create()->mutable_game();
      game.set_mode("dig");
      game.mutable_rules()->add_values()->set_name("dig_lines");
      game.mutable_rules()->mutable_values(0)->set_value(1);
    });
    wait_until([&] { return !host.room.empty(); });
    return host;
  }

  const std::string simulator = sim_program;
};

TEST_F(Players, ALoadTestPlaysBothGamesOverTlsOnSeveralLoops) {
  start({"--threads", "2"});
  for (const char* mode : {"versus", "arena"}) {
    const ProgramResult load = run({simulator, "load", address(), "--mode", mode, "--players", "12",
                                    "--room-size", "4", "--seconds", "2", "--json"});
    EXPECT_EQ(load.exit_code, 0) << load.output;
    EXPECT_THAT(load.output,
                testing::ContainsRegex(R"("players":12,.*"hashes_checked":[1-9][0-9]+,"desyncs":0,)"));
  }
}

TEST_F(Players, AConnectedBotFinishesAMatch) {
  start();
  const ProgramResult bot = run({simulator, "connect", address(), "--room", open_quick_room().room, "--bot",
                                 "builtin:4", "--matches", "1"});
  EXPECT_EQ(bot.exit_code, 0);
  EXPECT_THAT(bot.output, testing::HasSubstr("place 1 of 1"));
}

TEST_F(Players, AWrongAddressOrRoomIsOneSentence) {
  start();
  EXPECT_EQ(run({simulator, "connect", address(), "--room", "nope"}).output,
            "stackrun-sim: There is no room with the code \"NOPE\".\n");
  stop();
  EXPECT_EQ(run({simulator, "connect", address()}).output,
            "stackrun-sim: Cannot connect to " + address() + " (Connection refused).\n");
}

TEST_F(Players, TheExampleBotPlaysOnADefaultServerWithAPassword) {
  start({"--password", "open sesame"});
  const std::string script = STACKRUN_SOURCE_DIR "/examples/bot.py";
  CommandLine bot = {
      STACKRUN_PROTOBUF_PYTHON,           script, address(), "--pins", folder / "pins", "--room",
      open_quick_room("open sesame").room};
  EXPECT_EQ(run(bot).output, "This server needs a password.\n");
  bot.insert(bot.end(), {"--password", "open sesame"});
  const ProgramResult played = run(bot);
  EXPECT_EQ(played.exit_code, 0);
  EXPECT_THAT(played.output, testing::StartsWith("place 1, "));
  EXPECT_EQ(metric("matches_finished_total"), 1);
}

}  // namespace
}  // namespace stackrun
