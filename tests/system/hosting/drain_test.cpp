// Draining a server, and undoing that.
#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Drain : public ServerTest {
 protected:
  Drain() { start(); }

  void wait_for_notice(const TestClient& client, const std::string& part) {
    wait_until([&] { return client.notices.find(part) != std::string::npos; });
  }
};

TEST_F(Drain, OpensNoRoomAndIsNotReadyUntilItIsUndone) {
  EXPECT_THAT(http_get("/readyz"), HasSubstr("200 OK"));
  EXPECT_THAT(admin({"undrain"}).output, HasSubstr("not draining"));
  EXPECT_EQ(admin({"drain"}).exit_code, 0);
  EXPECT_THAT(admin({"status"}).output, testing::ContainsRegex("state: draining\ntime left: 1[45] minutes"));
  EXPECT_THAT(http_get("/readyz"), HasSubstr("503"));
  EXPECT_THAT(http_get("/healthz"), HasSubstr("200 OK"));
  TestClient& late = sign_in();
  late.send([](pb::ClientMessage& message) { message.mutable_enter()->set_quick_play_mode("versus"); });
  wait_for_notice(late, "about to stop");

  EXPECT_EQ(admin({"undrain"}).exit_code, 0);
  wait_for_notice(late, "matches can start again");
  EXPECT_THAT(http_get("/readyz"), HasSubstr("200 OK"));
  EXPECT_THAT(admin({"status"}).output, AllOf(HasSubstr("state: open"), Not(HasSubstr("time left"))));
  create_room(late, "versus");
}

TEST_F(Drain, IsAnnouncedOnceAndAgainAMinuteBeforeItsEnd) {
  const TestClient& player = sign_in();
  admin({"drain", "--for", "62s", "--reason", "New maps."});
  admin({"drain"});
  wait_until([&] { return std::ranges::count(player.notices, '\n') >= 2; });
  admin({"announce", "Last"});
  wait_for_notice(player, "Last");
  EXPECT_THAT(player.notices,
              testing::MatchesRegex("(The server will stop[^\n]* end in [^\n]*New maps.\n){2}Last\n"));
}

TEST_F(Drain, EndsAnOpenPlaygroundAtItsDeadlineUnlessItWasUndone) {
  TestClient& player = sign_in();
  create_room(player, "playground");
  player.take_seat();
  player.send([](pb::ClientMessage& message) { message.set_ready(true); });
  wait_until([&] { return player.room_state.playing(); });
  admin({"drain", "--for", "3s"});
  admin({"undrain"});
  wait(std::chrono::milliseconds(3200));
  EXPECT_TRUE(player.room_state.playing());

  admin({"drain", "--for", "1s"});
  wait_until([&] { return !player.room_state.playing(); });
  EXPECT_THAT(admin({"status"}).output,
              AllOf(HasSubstr("matches running: 0"), HasSubstr("time left: 0 seconds")));
  EXPECT_FALSE(player.ended());
}

}  // namespace
}  // namespace stackrun
