// Reading the settings, the certificate and the levels again while the server runs.
#include <csignal>

#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Reload : public ServerTest {
 protected:
  Reload() { std::filesystem::create_directories(data_dir + "/levels"); }

  void configure(const std::string& toml) const { folder.write("data/server.toml", toml); }

  void reload_by_signal(const std::string& toml) {
    configure(toml);
    kill(server->id(), SIGHUP);
    wait_for_log("reloaded the settings");
  }

  /// Gives the fingerprint of a new own.pem.
  std::string renew() const {
    std::filesystem::remove(data_dir + "/own.pem");
    return net::Credentials::load_or_make(data_dir + "/own.pem", net::Credentials::Role::server)
        .fingerprint();
  }
};

TEST_F(Reload, SighupPutsANewPasswordAndCertificateInForceAndDropsNobody) {
  start();
  TestClient& player = sign_in();
  const std::string renewed = renew();
  configure("password = 'sesame'\ntls-certificate = 'own.pem'\nlog-format = 'json'");
  folder.write("data/levels/broken.tmx", "<map");
  kill(server->id(), SIGHUP);
  wait_for_log("reloaded");
  EXPECT_THAT(server->output(),
              AllOf(HasSubstr("warning a restart is needed to change log-format"), HasSubstr("broken.tmx"),
                    HasSubstr("#" + renewed), Not(HasSubstr("sesame"))));
  EXPECT_FALSE(sign_in().welcomed);
  const TestClient& newcomer = sign_in({.password = "sesame"});
  EXPECT_TRUE(newcomer.welcomed);
  EXPECT_EQ(newcomer.channel.link().identity(), renewed);
  create_room(player, "versus");

  configure("max-bots = 1");
  kill(server->id(), SIGHUP);
  wait_for_log("changed password, tls-certificate, max-bots");
  EXPECT_TRUE(sign_in().welcomed);
}

TEST_F(Reload, PutsLimitsProxiesThePublicAddressAndTheLogLevelInForce) {
  start({"--max-connections=100"});
  configure(
      "max-rooms = 1\nmax-per-address = 1\nproxy-from = '127.0.0.9'\npublic-address = 'game.test'\nlog-level "
      "= 'error'");
  const std::string log = server->output();
  EXPECT_THAT(admin({"reload"}).output, HasSubstr("invite stackrun://game.test:"));
  create_room(sign_in(), "versus");
  EXPECT_THAT(sign_in().close_reason, HasSubstr("from your address"));
  TestClient& other = sign_in({.from = "127.0.0.2"});
  other.send([](pb::ClientMessage& message) { message.mutable_enter()->set_quick_play_mode("race"); });
  wait_until([&] { return !other.notices.empty() || !other.room.empty(); });
  EXPECT_EQ(other.room, "");
  EXPECT_FALSE(sign_in({.from = "127.0.0.9"}).welcomed);
  stop();
  EXPECT_EQ(server->output(), log);
}

TEST_F(Reload, SighupChangesMaxBotsForEachAddressAndForAll) {
  start();
  reload_by_signal("max-bots = 1");
  const auto refusal_of_two_bots = [&](const std::string& address) {
    TestClient& host = sign_in({.from = address});
    create_room(host, "versus");
    host.send([](pb::ClientMessage& message) {
      message.mutable_add_bots()->set_count(2);
      message.mutable_add_bots()->set_skill(1);
    });
    wait_until([&] { return !host.notices.empty() || host.room_state.members_size() == 3; });
    return host.notices;
  };
  EXPECT_THAT(refusal_of_two_bots("127.0.0.1"), HasSubstr("Your address has all the 1 bots"));
  EXPECT_THAT(refusal_of_two_bots("127.0.0.2"), HasSubstr("This server has all the bots"));
}

TEST_F(Reload, SighupChangesMaxConnections) {
  start();
  const TestClient& first = sign_in();
  reload_by_signal("max-connections = 1");
  EXPECT_EQ(sign_in({.from = "127.0.0.2"}).close_reason, "This server is full.");
  EXPECT_FALSE(first.ended());
}

TEST_F(Reload, SighupChangesMaxProfiles) {
  start();
  reload_by_signal("max-profiles = 1");
  for (const char* name : {"Ann", "Bob"}) sign_in({.name = name, .identity = new_identity()});
  EXPECT_EQ(admin({"records", "Ann"}).exit_code, 0);
  EXPECT_THAT(admin({"records", clients.back().name}).output, HasSubstr("has no profile"));
}

TEST_F(Reload, ABadFileOrCertificateChangesNothing) {
  const std::string first = renew();
  configure("tls-certificate = 'own.pem'");
  start();
  configure("password = 'sesame'\nmax-rooms = many");
  EXPECT_THAT(admin({"reload"}).output, HasSubstr("server.toml, line 2"));
  wait_for_log("error Nothing was reloaded. " + data_dir + "/server.toml, line 2");
  EXPECT_EQ(run(server_command({"health"})).exit_code, 0);

  configure("password = 'sesame'\ntls-certificate = 'own.pem'");
  folder.write("data/own.pem", "half a file");
  const ProgramResult refused = admin({"reload"});
  EXPECT_EQ(refused.exit_code, 1);
  EXPECT_THAT(refused.output, HasSubstr("holds no PEM certificate"));
  const TestClient& player = sign_in();
  EXPECT_TRUE(player.welcomed);
  EXPECT_EQ(player.channel.link().identity(), first);
}

TEST_F(Reload, MakesNoCertificateInPlaceOfALostOne) {
  start();
  std::filesystem::remove(data_dir + "/server.pem");
  EXPECT_THAT(admin({"reload"}).output, AllOf(HasSubstr("Nothing was reloaded"), HasSubstr("server.pem")));
  EXPECT_FALSE(std::filesystem::exists(data_dir + "/server.pem"));
}

TEST_F(Reload, ACertificateForAnotherNameGetsAWarningAtTheStartAndAtEachReload) {
  renew();
  configure("tls-certificate = 'own.pem'\npublic-address = 'game.test:9'");
  start();
  EXPECT_THAT(server->output(),
              HasSubstr("warning the certificate " + data_dir + "/own.pem is not for game.test\n"));
  EXPECT_THAT(admin({"reload"}).output, HasSubstr("is not for game.test\n"));
}

}  // namespace
}  // namespace stackrun
