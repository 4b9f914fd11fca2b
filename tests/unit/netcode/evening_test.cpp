// Faults that the soak test's evenings have found.
#include "common/tetris/world.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

using AnEvening = Netcode;

TEST_F(AnEvening, AKickTakesEveryPlaceOfThatIdentity) {
  Client& ada = host(modes::versus, {.identity = "ada"});
  Client& lost = join(ada, {.name = "Bo", .identity = "bo"});
  Client& watching = join(ada, {.name = "Bo", .identity = "bo"}, {.seats = {}});
  lost.line.connection->cut();
  lost.session.reset();
  play(200ms);
  ASSERT_EQ(ada->room()->members_size(), 3);

  ada->request([&](pb::ClientMessage& message) { message.set_kick(watching->me()->id()); });
  play(200ms);
  EXPECT_EQ(ada->room()->members_size(), 1);
  EXPECT_THAT(join(ada, {.name = "Bo", .identity = "bo"}).notices, HasSubstr("removed you"));
}

TEST_F(AnEvening, AHostWhoKicksTheirOwnSecondConnectionStays) {
  Client& ada = host(modes::versus, {.identity = "ada"});
  Client& second = join(ada, {.identity = "ada"});
  ada->request([&](pb::ClientMessage& message) { message.set_kick(second->me()->id()); });
  play(200ms);
  EXPECT_EQ(second->room(), nullptr);
  ASSERT_NE(ada->room(), nullptr);
  EXPECT_EQ(ada->room()->members_size(), 1);
}

TEST_F(AnEvening, ASeatIsTakenBackEvenIfItsInputWasAheadOfTheRoom) {
  Client& ada = host(modes::versus, {.identity = "ada"});
  RawClient& crashed = raw_clients.emplace_back(RawClient{.line = {.identity = "bo"}});
  crashed.channel.emplace(server.dialer(crashed.line)(), wire::max_server_frame_bytes);
  crashed.greet();
  crashed.send([&](pb::ClientMessage& message) {
    message.mutable_enter()->set_code(ada->room()->code());
    message.mutable_enter()->mutable_seats()->add_seats();
  });
  play(200ms);
  start();
  crashed.send_input(room_tick() + 100, {{.key = Key::hard_drop, .down = true}});
  play(50ms);
  crashed.line.connection->cut();
  play(50ms);

  Client& back = join(ada, {.name = "Bo", .identity = "bo"});
  play(3s);
  ASSERT_TRUE(back.playing()) << back->close_reason();
  back.tap(Key::hard_drop);
  play(500ms);
  EXPECT_EQ(ada.confirmed(1).as<tetris::World>().stats.pieces, 1);
}

TEST_F(AnEvening, InputForARoomThatWasLeftDoesNotReachTheNext) {
  Client& ada = host(modes::race, {.conditions = {.rtt_ms = 400}});
  start();
  play(5s);
  Client& bo = host(modes::race, {.name = "Bo"});
  bo->set_ready(true);
  play(100ms);

  ada->leave_room();
  ada->join_room(bo->room()->code());
  play(3s);
  ASSERT_NE(ada->room(), nullptr) << ada->close_reason();
  EXPECT_EQ(ada->room()->code(), bo->room()->code());
}

TEST(AMatchClock, MakesUpALateStartOnceThoughBothAnUpdateAndReportsTellOfIt) {
  constexpr int late_ticks = 200;
  session::MatchClock clock(modes::Clock::player, Tick{}, {}, {});
  clock.note_sent(Tick{});
  clock.reach(Tick{late_ticks});
  for (int report = 0; report < 9; ++report) clock.apply_timing_report(Tick{}, -late_ticks - 1, {});
  clock.advance(1s, false);
  EXPECT_EQ(clock.tick().count, late_ticks + ticks_per_second);
}

}  // namespace
}  // namespace stackrun::test
