// A server that lies or is broken closes the session with a sentence, and does no more.
#include "common/modes/match.hpp"
#include "common/wire/convert.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

class HostileServer : public testing::Test {
 protected:
  HostileServer() {
    server_end.emplace(connection->make_link(sim::VirtualConnection::server), wire::max_client_frame_bytes);
  }

  void send(const std::function<void(pb::ServerMessage&)>& fill) {
    pb::ServerMessage message;
    fill(message);
    server_end->send(message);
    for (int round = 0; round < 20; ++round) {
      server_end->flush();
      session.update(now += 1ms);
    }
  }

  void send_snapshot(const std::function<void(pb::Snapshot&)>& spoil = [](pb::Snapshot& /*snapshot*/) {}) {
    const modes::Match match({.mode = &modes::versus, .seats = {{.team = 0}, {.team = 1}}}, 1);
    send([&](pb::ServerMessage& message) {
      *message.mutable_snapshot() = wire::snapshot_of(match.state());
      message.mutable_snapshot()->add_own_seats();
      spoil(*message.mutable_snapshot());
    });
  }

  net::Time now{};
  std::shared_ptr<sim::VirtualConnection> connection =
      std::make_shared<sim::VirtualConnection>(now, sim::NetworkConditions{}, 1);
  std::optional<wire::Channel> server_end;
  Session session{[this] { return connection->make_link(sim::VirtualConnection::client); }, {}, now};
};

TEST_F(HostileServer, AHugeFrameIsRefusedFromItsLengthAlone) {
  server_end->send_frame("\xff\xff\xff\xff\x0f");
  send([](pb::ServerMessage& /*message*/) {});
  EXPECT_THAT(session.close_reason(), HasSubstr("over the limit"));
}

TEST_F(HostileServer, AnUpdateBeforeAnySnapshotIsRefused) {
  send([](pb::ServerMessage& message) { message.set_update("\x05"); });
  EXPECT_THAT(session.close_reason(), HasSubstr("before its snapshot"));
}

TEST_F(HostileServer, AKeyframeThatIsNoStateIsRefused) {
  send_snapshot([](pb::Snapshot& snapshot) { snapshot.mutable_worlds(1)->set_state(1, 1'000'000); });
  EXPECT_THAT(session.close_reason(), HasSubstr("no valid state"));
}

TEST_F(HostileServer, ASeatOutsideTheMatchIsRefused) {
  send_snapshot([](pb::Snapshot& snapshot) { snapshot.mutable_own_seats(0)->set_seat(2); });
  EXPECT_THAT(session.close_reason(), HasSubstr("do not fit"));
}

TEST_F(HostileServer, AClockFarAheadCostsOnlyBoundedPrediction) {
  send_snapshot([](pb::Snapshot& snapshot) { snapshot.set_tick(1'000'000'000); });
  EXPECT_EQ(session.stats().live_ticks, wire::max_prediction_ticks);
}

TEST_F(HostileServer, AnUpdateOfEndlessStepsIsRefused) {
  send_snapshot();
  send([](pb::ServerMessage& message) { message.set_update(std::string(1000, '\x7d')); });
  EXPECT_THAT(session.close_reason(), HasSubstr("malformed"));
}

TEST_F(HostileServer, ChatIsKeptShortPlainAndFew) {
  for (int line = 0; line < 150; ++line) {
    send([](pb::ServerMessage& message) {
      message.mutable_chat()->set_text("\x1b\n" + std::string(5000, 'a'));
    });
  }
  ASSERT_EQ(session.chat().size(), 100U);
  EXPECT_EQ(session.chat().back().text(), std::string(400, 'a'));
}

TEST_F(HostileServer, OneThatNeverAnswersIsGivenUp) {
  session.update(now += 6s);
  EXPECT_EQ(session.close_reason(), "The server does not answer.");
}

}  // namespace
}  // namespace stackrun::test
