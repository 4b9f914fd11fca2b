#include "server/solo/solo_server.hpp"

#include <gmock/gmock.h>

#include "common/modes/catalog.hpp"
#include "tests/support/files/scratch_folder.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::solo {
namespace {

class SoloServerTest : public testing::Test {
 protected:
  void connect(const session::SessionOptions& options = {}) {
    player.reset();
    server.emplace(folder.path(), sim::shipped_levels(), [this] { return now; });
    const auto dial = [this] {
      net::Pipe pipe = make_player_pipe();
      server->accept(std::move(pipe.server));
      return std::move(pipe.client);
    };
    player.emplace(dial, options, now);
  }

  template <class Condition>
  bool play_until(Condition holds) {
    for (int tick = 0; tick < 300 * ticks_per_second && !holds(); ++tick) {
      now += net::Time(std::chrono::seconds(1)) / ticks_per_second;
      player->update(now);
      changes += server->run() ? 1 : 0;
    }
    return holds();
  }

  pb::Answer::Profile profile() {
    player->request([](pb::ClientMessage& message) { message.mutable_query()->mutable_profile(); });
    std::deque<pb::Answer> answers;
    EXPECT_TRUE(play_until([&] { return !answers.empty() || !(answers = player->take_answers()).empty(); }));
    return answers.at(0).profile();
  }

  ScratchFolder folder;
  net::Time now = net::steady_now();  ///< The store charges its work by the real clock.
  int changes = 0;
  std::optional<SoloServer> server;
  std::optional<session::Session> player;
};

TEST_F(SoloServerTest, ARecordIsReportedAsAChangeBeforeItsReceiptAndIsThereInTheNextServer) {
  connect(
      {.make_bot = [](const modes::Setup& setup, int seat) { return bots::make_bot(setup, seat, 3, 1); }});
  player->create_room(modes::sprint, {});
  ASSERT_TRUE(play_until([&] { return player->room() != nullptr; }));
  player->set_ready(true);
  ASSERT_TRUE(play_until([&] { return player->match() != nullptr; }));
  changes = 0;
  ASSERT_TRUE(play_until([&] { return player->receipt().has_value(); }));
  EXPECT_THAT(changes, testing::AllOf(testing::Ge(1), testing::Le(3)));
  const std::int64_t score = player->receipt()->new_bests().at(0).score();

  connect();
  EXPECT_EQ(profile().bests().at(0).record().score(), score);
}

TEST_F(SoloServerTest, NinetyNineBotsJoinAndAMatchThatIsCutShortIsSaved) {
  connect();
  player->create_room(modes::royale, {});
  ASSERT_TRUE(play_until([&] { return player->room() != nullptr; }));
  player->request([](pb::ClientMessage& message) {
    message.mutable_add_bots()->set_count(99);
    message.mutable_add_bots()->set_skill(1);
  });
  ASSERT_TRUE(play_until([&] { return player->room()->members_size() == 100; }));
  player->set_ready(true);
  ASSERT_TRUE(play_until([&] { return player->match() != nullptr && player->match()->clock_ticks() > 0; }));
  player->press(0, {.key = Key::hard_drop, .down = true});
  ASSERT_TRUE(play_until([&] { return player->match()->clock_ticks() > 16 * ticks_per_second; }));

  connect();
  EXPECT_EQ(profile().history().at(0).match().player_count(), 100U);
}

}  // namespace
}  // namespace stackrun::solo
