// The connection limits, directly and through a proxy.
#include <list>

#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Limits = ServerTest;

TEST_F(Limits, AHundredPlayersBehindOneAddressConnectAtOnceAndFillARoyale) {
  start();
  for (int count = 0; count < 100; ++count)
    connect({.name = "Player " + std::to_string(count), .identity = new_identity()});
  const auto wait_for_all = [&](const auto& done) {
    wait_until([&] {
      return std::ranges::all_of(clients,
                                 [&](const TestClient& client) { return done(client) || client.ended(); });
    });
  };
  wait_for_all(std::mem_fn(&TestClient::welcomed));
  create_room(clients.front(), "royale");
  for (TestClient& client : clients) {
    if (client.room.empty())
      client.send(
          [&](pb::ClientMessage& message) { message.mutable_enter()->set_code(clients.front().room); });
  }
  wait_for_all([](const TestClient& client) { return !client.room.empty() || !client.notices.empty(); });
  for (const TestClient& client : clients)
    EXPECT_EQ(client.room, clients.front().room) << client.notices << client.close_reason;
  for (TestClient& client : clients) client.take_seat();
  const auto seated = [&] {
    return std::ranges::count(clients.front().room_state.members(), 1, &pb::Member::teams_size);
  };
  wait_for_all([&](const TestClient& client) { return seated() == 100 || !client.notices.empty(); });
  EXPECT_EQ(seated(), 100);
}

TEST_F(Limits, WhoeverIsTurnedAwayIsToldWhy) {
  start({"--max-per-address=1", "--max-connections=2"});
  TestClient& first = sign_in();
  sign_in({.from = "127.0.0.2"});
  TestClient& same_address = connect();
  TestClient& other_address = connect({.from = "127.0.0.3"});
  wait_until([&] {
    return (same_address.ended() || same_address.welcomed) &&
           (other_address.ended() || other_address.welcomed);
  });
  EXPECT_THAT(same_address.close_reason, HasSubstr("no more connections from your address"));
  EXPECT_EQ(other_address.close_reason, "This server is full.");
  EXPECT_FALSE(first.ended());
}

TEST_F(Limits, ADeadConnectionDoesNotBlockItsOwnerFromReconnecting) {
  start({"--max-per-address=2"});
  TestClient& dead = sign_in();
  TestClient& same_address = sign_in({.name = "Bob"});
  share_room(dead, same_address);
  dead.frozen = true;
  wait(500ms);
  EXPECT_TRUE(sign_in().welcomed);
  dead.frozen = false;
  wait_until([&] { return dead.ended(); });
  EXPECT_FALSE(same_address.ended());
}

TEST_F(Limits, RunningOutOfDescriptorsIsSurvived) {
  start({}, {.max_descriptors = 64});
  EXPECT_THAT(server->output(), HasSubstr("max-connections is lowered to 32"));
  TestClient& existing = sign_in();
  std::list<std::unique_ptr<net::TcpLink>> idle_links;
  for (int host = 2; host < 100; ++host) idle_links.push_back(dial(port, "127.0.0." + std::to_string(host)));
  const std::string descriptors = "/proc/" + std::to_string(server->id()) + "/fd";
  wait_until([&] { return std::distance(std::filesystem::directory_iterator(descriptors), {}) == 64; });

  existing.send([](pb::ClientMessage& message) { message.mutable_enter()->set_quick_play_mode("versus"); });
  wait_until([&] { return !existing.room.empty() || existing.ended(); });
  idle_links.clear();
  EXPECT_TRUE(sign_in({.name = "Bob"}).welcomed);
  EXPECT_FALSE(existing.ended());
}

class Proxied : public ServerTest, public testing::WithParamInterface<const char*> {
 protected:
  /// HAProxy inherits its listening socket, so no port has to be guessed.
  void start_haproxy() {
    net::Tcp::acceptor acceptor(loop, {net::asio::ip::address_v4::loopback(), 0});
    proxy_port = acceptor.local_endpoint().port();
    const std::string settings =
        "global\n maxconn 50\n nbthread 1\n"
        "listen game\n mode tcp\n timeout connect 60s\n timeout client 60s\n timeout server 60s\n bind fd@3\n"
        " server one 127.0.0.1:" +
        std::to_string(port) + " source 127.0.0.9 check inter 100ms fall 1000 " + GetParam() + "\n";
    haproxy.emplace(CommandLine{find_program("haproxy"), "-db", "-f", folder.write("haproxy.cfg", settings)},
                    ProcessOptions{.inherited_descriptor = acceptor.native_handle()});
  }

  std::optional<TestProcess> haproxy;
  std::uint16_t proxy_port = 0;
};

TEST_P(Proxied, PlayersKeepTheirOwnAddressesSoOneBanLocksOutOne) {
  // Few connections, so that a machine's low limit on open files causes no warning.
  start({"--proxy-from=127.0.0.8/31", "--max-connections=100"});
  start_haproxy();
  const ClientOptions ann{.name = "Ann", .from = "127.0.0.2", .identity = new_identity(), .port = proxy_port};
  ASSERT_TRUE(sign_in(ann).welcomed) << haproxy->output();
  ASSERT_TRUE(sign_in({.name = "Eve", .from = "127.0.0.3", .port = proxy_port}).welcomed);
  EXPECT_THAT(admin({"rooms"}).output,
              AllOf(HasSubstr(ann.identity->fingerprint() + "  127.0.0.2"), Not(HasSubstr("127.0.0.9"))));

  EXPECT_THAT(admin({"ban", "Eve", "--address"}).output, HasSubstr("Banned 127.0.0.3, and removed Eve."));
  EXPECT_FALSE(sign_in({.from = "127.0.0.3", .port = proxy_port}).welcomed);
  EXPECT_TRUE(sign_in(ann).welcomed);
  EXPECT_THAT(server->output(), Not(HasSubstr("warning")));
}

INSTANTIATE_TEST_SUITE_P(Haproxy, Proxied, testing::Values("send-proxy", "send-proxy-v2"));

TEST_F(Limits, OnlyATrustedProxysHeaderCountsAndIpv6CountsByNetwork) {
  start({"--tls=off", "--proxy-from=127.0.0.9"});
  const auto send_header_from = [&](const std::string& from) -> TestClient& {
    std::unique_ptr<net::Link> link = dial(port, from);
    link->write("PROXY TCP6 2001:db8:0:1::5 ::1 1 2\r\n");
    TestClient& client = clients.emplace_back(std::move(link), ClientOptions{});
    // Enough for the header, misread as the start of a frame, to be complete.
    for (int count = 0; count < 30; ++count)
      client.send([](pb::ClientMessage& message) { message.set_ping(1); });
    wait_until([&] { return client.welcomed || client.ended(); });
    return client;
  };
  EXPECT_FALSE(send_header_from("127.0.0.2").welcomed);
  EXPECT_TRUE(send_header_from("127.0.0.9").welcomed);
  EXPECT_FALSE(sign_in({.from = "127.0.0.9", .tls = false}).welcomed);
  EXPECT_THAT(admin({"ban", "2001:db8:0:1::77", "--address"}).output,
              HasSubstr("Banned 2001:db8:0:1::/64, and removed Ann."));
}

}  // namespace
}  // namespace stackrun
