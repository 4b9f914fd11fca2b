// Both ends of a TLS link, over loopback.
#include <cstdlib>

#include <gmock/gmock.h>
#include <openssl/ssl.h>

#include "common/net/sockets/certificate_problems.hpp"
#include "common/net/sockets/tls_link.hpp"
#include "tests/support/files/scratch_folder.hpp"

namespace stackrun::net {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using Role = Credentials::Role;
using Verdict = Trust::Verdict;

std::string read_all(Link& link) {
  std::string bytes;
  std::array<char, 5000> buffer{};
  while (const std::size_t count = link.read(buffer)) bytes.append(buffer.data(), count);
  return bytes;
}

class Tls : public testing::Test {
 protected:
  template <class Done>
  void run_until(Done done) {
    for (const Time end = steady_now() + 20s; !done();) {
      if (steady_now() > end) throw std::runtime_error("It did not happen in time.");
      for (asio::io_context* each : {&loop, &other_loop}) {
        each->restart();
        each->poll();
      }
    }
  }

  std::unique_ptr<TcpLink> dial() {
    Tcp::socket socket(loop);
    socket.connect(acceptor.local_endpoint());
    return std::make_unique<TcpLink>(std::move(socket));
  }

  /// Gives whether the handshake succeeded. The client verifies the certificate for `host`.
  bool connect(const Credentials& shown, const std::optional<Credentials>& identity = {},
               const std::string& host = "game.test") {
    client.emplace(dial(), TlsContext::for_client(identity), Address{host}, trust);
    server.emplace(std::make_unique<TcpLink>(acceptor.accept()), TlsContext::for_server(shown));
    run_until([&] {
      client->advance_handshake();
      return server->advance_handshake() || !server->failure().empty();
    });
    return server->failure().empty();
  }

  void openssl(const std::string& arguments) const {
    const std::string command = "cd '" + folder.path().string() + "' && openssl " + arguments + " 2>errors";
    // NOLINTNEXTLINE(bugprone-command-processor): the test writes the whole command.
    ASSERT_EQ(std::system(command.c_str()), 0) << folder.read("errors");
  }

  /// A certificate with a new key, from an authority that this process trusts.
  Credentials issue(const std::string& host) {
    const std::string request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2 ";
    if (folder.read("ca.pem").empty()) openssl(request + "-subj /CN=Authority -keyout ca.key -out ca.pem");
    setenv("SSL_CERT_FILE", (folder / "ca.pem").c_str(), 1);
    openssl(request + "-CA ca.pem -CAkey ca.key -subj /CN=leaf -keyout leaf.key -out leaf.pem " +
            "-addext subjectAltName=DNS:" + host);
    return Credentials::load(folder / "leaf.pem", folder / "leaf.key");
  }

  ScratchFolder folder;
  asio::io_context loop;
  asio::io_context other_loop;
  Tcp::acceptor acceptor{loop, {asio::ip::make_address("127.0.0.1"), 0}};
  Credentials self_made = Credentials::make(Role::server);
  std::shared_ptr<Trust> trust = std::make_shared<Trust>(folder / "known");
  std::optional<TlsLink> client;
  std::optional<TlsLink> server;
};

TEST_F(Tls, TheServerLearnsAPlayersIdentityAndLetsInAGuest) {
  const Credentials player = Credentials::make(Role::player);
  ASSERT_TRUE(connect(self_made, player));
  EXPECT_EQ(server->identity(), player.fingerprint());
  ASSERT_TRUE(connect(self_made));
  EXPECT_EQ(server->identity(), "");
}

TEST_F(Tls, AFingerprintIsTheHashOfThePublicKeyThatOtherToolsGive) {
  const Credentials player = Credentials::load_or_make(folder / "me.pem", Role::player);
  openssl("pkey -in me.pem -pubout -outform DER | openssl sha256 -out hash");
  EXPECT_THAT(folder.read("hash"), HasSubstr(" " + player.fingerprint() + "\n"));
}

TEST_F(Tls, BytesArriveWholeThroughFullBuffersAndMovesBetweenLoops) {
  ASSERT_TRUE(connect(self_made));
  std::string sent;
  for (int number = 0; sent.size() < 2'000'000; ++number) sent += std::to_string(number);
  std::string_view unsent = sent;
  std::string received;
  std::string_view unsent_back = sent;
  std::string received_back;
  int turn = 0;
  run_until([&] {
    unsent.remove_prefix(server->write(unsent));
    // Small writes, so that a move often finds a read waiting or just done.
    unsent_back.remove_prefix(client->write(unsent_back.substr(0, turn < 500 ? 9 : sent.size())));
    if (++turn % 5 == 0) received += read_all(*client);
    if (turn % 3 != 0) received_back += read_all(*server);
    bool moving = turn % 7 == 0;
    if (moving) server->socket().move_to(turn % 2 == 0 ? loop : other_loop, [&] { moving = false; });
    run_until([&] { return !moving; });
    return received.size() >= sent.size() && received_back.size() >= sent.size();
  });
  EXPECT_TRUE(received == sent);
  EXPECT_TRUE(received_back == sent);
}

TEST_F(Tls, WhatIsWrittenBeforeClosingStillArrives) {
  ASSERT_TRUE(connect(self_made));
  client->write("never read");
  server->write("goodbye");
  server.reset();
  std::string received;
  run_until([&] { return received += read_all(*client), !client->failure().empty(); });
  EXPECT_EQ(received, "goodbye");
  EXPECT_EQ(client->failure(), "The connection was closed.");
}

TEST_F(Tls, AChangedServerLearnsNothingUntilThePlayerAcceptsIt) {
  const Credentials player = Credentials::make(Role::player);
  const Credentials replaced = Credentials::make(Role::server);
  ASSERT_TRUE(connect(self_made, player));

  EXPECT_FALSE(connect(replaced, player));
  EXPECT_EQ(trust->verdict(), Verdict::changed);
  EXPECT_THAT(client->failure(), HasSubstr("game.test:7450 has changed"));
  EXPECT_EQ(server->identity(), "");

  trust->accept_change();
  EXPECT_TRUE(connect(replaced, player));
  EXPECT_THAT(folder.read("known"), HasSubstr(replaced.fingerprint()));
}

TEST_F(Tls, AnAuthorityVouchesOnlyForTheHostThatItNamed) {
  ASSERT_TRUE(connect(issue("game.test")));
  ASSERT_TRUE(connect(issue("game.test")));
  EXPECT_EQ(trust->verdict(), Verdict::authority);
  EXPECT_FALSE(connect(issue("other.test")));
  EXPECT_FALSE(connect(self_made));
  EXPECT_THAT(client->failure(), HasSubstr("no longer a valid one from a public authority"));
}

TEST_F(Tls, ACertificatesDatesAndNameAreChecked) {
  using testing::ElementsAre;
  constexpr std::time_t day = std::time_t{24} * 60 * 60;
  openssl(
      "req -x509 -newkey ed25519 -noenc -days 90 -subj /CN=leaf -keyout leaf.key -out leaf.pem -addext "
      "'subjectAltName=DNS:*.game.test,IP:192.0.2.1'");
  const Credentials leaf = Credentials::load(folder / "leaf.pem", folder / "leaf.key");
  const std::time_t now = std::time(nullptr);
  for (const char* host : {"", "EU.game.test", "192.0.2.1"})
    EXPECT_THAT(certificate_problems(leaf, host, now + 75 * day), ElementsAre());
  EXPECT_THAT(certificate_problems(leaf, "", now - day), ElementsAre(HasSubstr("is not valid until 2")));
  EXPECT_THAT(certificate_problems(leaf, "", now + 77 * day), ElementsAre(HasSubstr("expires on 2")));
  EXPECT_THAT(certificate_problems(leaf, "192.0.2.2", now + 91 * day),
              ElementsAre(HasSubstr("expired on 2"), "is not for 192.0.2.2"));
  EXPECT_THAT(certificate_problems(leaf, "other.test", now + day), ElementsAre("is not for other.test"));
}

TEST_F(Tls, AClientThatKeepsChangingKeysIsCutOff) {
  const TlsContext context = TlsContext::for_client({});
  Tcp::socket socket(loop);
  socket.connect(acceptor.local_endpoint());
  socket.non_blocking(true);
  const std::unique_ptr<SSL, decltype(&SSL_free)> ssl(SSL_new(context.get()), SSL_free);
  SSL_set_fd(ssl.get(), socket.native_handle());
  server.emplace(std::make_unique<TcpLink>(acceptor.accept()), TlsContext::for_server(self_made));
  run_until([&] { return SSL_connect(ssl.get()), server->advance_handshake(); });
  run_until([&] {
    SSL_key_update(ssl.get(), SSL_KEY_UPDATE_NOT_REQUESTED);
    SSL_do_handshake(ssl.get());
    return read_all(*server), !server->failure().empty();
  });
  EXPECT_EQ(server->failure(), "The keys changed too often.");
}

}  // namespace
}  // namespace stackrun::net
