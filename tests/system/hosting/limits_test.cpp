// Who gets in when places are short, directly and through a proxy.
#include <list>

#include "tests/system/hosting/hosted.hpp"

namespace stackrun {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

using Limits = Hosted;

TEST_F(Limits, SixteenFriendsBehindOneAddressFitTheDefaults) {
  start();
  for (int count = 0; count < 16; ++count) EXPECT_TRUE(arrive({.identity = new_identity()}).welcomed);
  EXPECT_EQ(metric("players"), 16);
}

TEST_F(Limits, WhoeverIsTurnedAwayIsToldWhy) {
  start({"--max-per-address=1", "--max-connections=2"});
  Client& first = arrive();
  arrive({.from = "127.0.0.2"});
  Client& housemate = connect();
  Client& stranger = connect({.from = "127.0.0.3"});
  wait_until(
      [&] { return (housemate.ended() || housemate.welcomed) && (stranger.ended() || stranger.welcomed); });
  EXPECT_THAT(housemate.last_words, HasSubstr("no more connections from your address"));
  EXPECT_EQ(stranger.last_words, "This server is full.");
  EXPECT_FALSE(first.ended());
}

TEST_F(Limits, ADeadConnectionDoesNotBlockItsOwnerFromReconnecting) {
  start({"--max-per-address=2"});
  Client& dead = arrive();
  Client& housemate = arrive({.name = "Bob"});
  share_room(dead, housemate);
  dead.frozen = true;
  wait(500ms);
  EXPECT_TRUE(arrive().welcomed);
  dead.frozen = false;
  wait_until([&] { return dead.ended(); });
  EXPECT_FALSE(housemate.ended());
}

TEST_F(Limits, RunningOutOfDescriptorsIsSurvived) {
  start({}, {.max_descriptors = 64});
  EXPECT_THAT(server->output(), HasSubstr("max-connections is lowered to 32"));
  Client& resident = arrive();
  std::list<std::unique_ptr<net::TcpLink>> crowd;
  for (int host = 2; host < 100; ++host) crowd.push_back(dial(port, "127.0.0." + std::to_string(host)));
  const std::string descriptors = "/proc/" + std::to_string(server->id()) + "/fd";
  wait_until([&] { return std::distance(std::filesystem::directory_iterator(descriptors), {}) == 64; });

  resident.send([](pb::ClientMessage& message) { message.mutable_enter()->set_quick_play_mode("versus"); });
  wait_until([&] { return !resident.room.empty() || resident.ended(); });
  crowd.clear();
  EXPECT_TRUE(arrive({.name = "Bob"}).welcomed);
  EXPECT_FALSE(resident.ended());
}

class Proxied : public Hosted, public testing::WithParamInterface<const char*> {
 protected:
  /// HAProxy inherits its listening socket, so no port has to be guessed.
  void start_haproxy() {
    net::Tcp::acceptor door(loop, {net::asio::ip::address_v4::loopback(), 0});
    proxy_port = door.local_endpoint().port();
    const std::string settings =
        "global\n maxconn 50\n nbthread 1\n"
        "listen game\n mode tcp\n timeout connect 60s\n timeout client 60s\n timeout server 60s\n bind fd@3\n"
        " server one 127.0.0.1:" +
        std::to_string(port) + " source 127.0.0.9 check inter 100ms fall 1000 " + GetParam() + "\n";
    haproxy.emplace(Words{installed("haproxy"), "-db", "-f", folder.write("haproxy.cfg", settings)},
                    Confinement{.inherited = door.native_handle()});
  }

  std::optional<Process> haproxy;
  std::uint16_t proxy_port = 0;
};

TEST_P(Proxied, PlayersKeepTheirOwnAddressesSoOneBanLocksOutOne) {
  // Few connections, so that a machine's low limit on open files causes no warning.
  start({"--proxy-from=127.0.0.8/31", "--max-connections=100"});
  start_haproxy();
  const Visit ann{.name = "Ann", .from = "127.0.0.2", .identity = new_identity(), .port = proxy_port};
  ASSERT_TRUE(arrive(ann).welcomed) << haproxy->output();
  ASSERT_TRUE(arrive({.name = "Eve", .from = "127.0.0.3", .port = proxy_port}).welcomed);
  EXPECT_THAT(admin({"rooms"}).output,
              AllOf(HasSubstr(ann.identity->fingerprint() + "  127.0.0.2"), Not(HasSubstr("127.0.0.9"))));

  EXPECT_THAT(admin({"ban", "Eve", "--address"}).output, HasSubstr("Banned 127.0.0.3, and removed Eve."));
  EXPECT_FALSE(arrive({.from = "127.0.0.3", .port = proxy_port}).welcomed);
  EXPECT_TRUE(arrive(ann).welcomed);
  EXPECT_THAT(server->output(), Not(HasSubstr("warning")));
}

INSTANTIATE_TEST_SUITE_P(Haproxy, Proxied, testing::Values("send-proxy", "send-proxy-v2"));

TEST_F(Limits, OnlyATrustedProxyIsBelievedAndIpv6CountsByNetwork) {
  start({"--tls=off", "--proxy-from=127.0.0.9"});
  const auto claim_from = [&](const std::string& from) -> Client& {
    std::unique_ptr<net::Link> link = dial(port, from);
    link->write("PROXY TCP6 2001:db8:0:1::5 ::1 1 2\r\n");
    Client& client = clients.emplace_back(std::move(link), Visit{});
    // Enough for the header, misread as the start of a frame, to be complete.
    for (int count = 0; count < 30; ++count)
      client.send([](pb::ClientMessage& message) { message.set_ping(1); });
    wait_until([&] { return client.welcomed || client.ended(); });
    return client;
  };
  EXPECT_FALSE(claim_from("127.0.0.2").welcomed);
  EXPECT_TRUE(claim_from("127.0.0.9").welcomed);
  EXPECT_FALSE(arrive({.from = "127.0.0.9", .tls = false}).welcomed);
  EXPECT_THAT(admin({"ban", "2001:db8:0:1::77", "--address"}).output,
              HasSubstr("Banned 2001:db8:0:1::/64, and removed Ann."));
}

}  // namespace
}  // namespace stackrun
