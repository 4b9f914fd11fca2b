// The thin client that a release shipped still plays on this server, with that release's protocol files.
#include "tests/released/copy/released_copy.hpp"
#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

using ReleasedExampleBot = ServerTest;

TEST_F(ReleasedExampleBot, PlaysASprint) {
  // The script looks for proto/ beside its own folder.
  const ReleasedCopy released;
  std::filesystem::create_directory(released / "examples");
  std::filesystem::rename(released / "bot.py", released / "examples/bot.py");

  start();
  wait_timeout = std::chrono::minutes(5);  // It plays in real time, at three pieces a second.
  const ProgramResult bot =
      run({STACKRUN_PROTOBUF_PYTHON, released / "examples/bot.py", "127.0.0.1:" + std::to_string(port),
           "--mode", "sprint", "--pins", folder / "pins"});
  EXPECT_EQ(bot.exit_code, 0);
  // The server picks the pieces, and the bot is simple enough to top out on some, which earns no place.
  EXPECT_THAT(bot.output, testing::MatchesRegex("place [01], [1-9][0-9]* lines\n"));
  EXPECT_EQ(metric("matches_finished_total"), 1);
}

}  // namespace
}  // namespace stackrun
