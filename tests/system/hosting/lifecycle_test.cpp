// The server program's start-up, monitoring and shutdown.
#include <csignal>

#include <SQLiteCpp/Database.h>

#include "common/modes/catalog.hpp"
#include "common/net/invite.hpp"
#include "common/session/session.hpp"
#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

namespace fs = std::filesystem;
using namespace std::literals;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Lifecycle : public ServerTest {
 protected:
  net::Invite invite() {
    const std::string status = admin({"status"}).output;
    const std::size_t first = status.find("stackrun://");
    return net::Invite::parse(status.substr(first, status.find('\n', first) - first));
  }

  void expect_one_sentence(const CommandLine& more, const std::string& part,
                           const ProcessOptions& options = {}) {
    const ProgramResult result = run(server_command(more), options);
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.output, HasSubstr(part));
    EXPECT_EQ(std::ranges::count(result.output, '\n'), 1) << result.output;
  }
};

TEST_F(Lifecycle, TheCertificateIsPrivateAndSurvivesARestartAndARestore) {
  start();
  const std::string fingerprint = invite().fingerprint;
  ASSERT_TRUE(net::is_fingerprint(fingerprint));
  for (const char* secret : {"/server.pem", "/admin.sock"}) {
    EXPECT_EQ(fs::status(data_dir + secret).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  }
  ASSERT_EQ(run(server_command({"backup", folder / "copy"})).exit_code, 0);

  start();  // This kills the first, which leaves its lock file and its socket behind.
  EXPECT_EQ(invite().fingerprint, fingerprint);
  data_dir = folder / "copy";
  start();
  EXPECT_EQ(invite().fingerprint, fingerprint);
}

TEST_F(Lifecycle, ALostCertificateIsReplacedOnlyOnRequestOnceThereAreProfiles) {
  start();
  stop();
  fs::remove(data_dir + "/server.pem");
  start();
  const std::string lost = sign_in({.identity = new_identity()}).channel.link().identity();
  stop();
  expect_one_sentence({"new-certificate"}, "exists already");
  fs::remove(data_dir + "/server.pem");
  expect_one_sentence({}, "restore it from a backup, or run `stackrun-server new-certificate`");
  EXPECT_EQ(run(server_command({"new-certificate"})).exit_code, 0);
  start();
  EXPECT_NE(invite().fingerprint, lost);
  EXPECT_EQ(admin({"records", "Ann"}).exit_code, 0);
}

TEST_F(Lifecycle, AnEmptyDatabaseStopsStartUpAndAMissingOneGetsAWarning) {
  start();
  EXPECT_THAT(server->output(), Not(HasSubstr("stackrun.db")));
  stop();
  fs::resize_file(data_dir + "/stackrun.db", 0);
  expect_one_sentence({}, "stackrun.db is empty; restore it from a backup");
  EXPECT_EQ(fs::file_size(data_dir + "/stackrun.db"), 0U);
  fs::remove(data_dir + "/stackrun.db");
  start();
  EXPECT_THAT(server->output(), HasSubstr("warning " + data_dir + "/stackrun.db is missing"));
}

TEST_F(Lifecycle, AMisspeltPasswordVariableStartsNoServer) {
  CommandLine command = server_command({});
  command.insert(command.begin(), {find_program("env"), "STACKRUN_PASWORD=sesame"});
  const ProgramResult result = run(command);
  EXPECT_EQ(result.exit_code, 1);
  EXPECT_THAT(result.output, HasSubstr("STACKRUN_PASSWORD"));
}

TEST_F(Lifecycle, HealthGivesUpOnAFrozenServerBeforeTheImagesCheckDoes) {
  start();
  kill(server->id(), SIGSTOP);
  wait_timeout = 10s;  // The image's limit.
  expect_one_sentence({"health"}, "did not answer");
}

TEST_F(Lifecycle, TheHostsOwnCertificateIsUsed) {
  const auto own = net::Credentials::load_or_make(folder / "own.pem", net::Credentials::Role::server);
  start({"--tls-certificate", folder / "own.pem", "--public-address", "game.test"});
  EXPECT_EQ(invite(), (net::Invite{{"game.test", port}, "", own.fingerprint()}));
  EXPECT_EQ(sign_in().channel.link().identity(), own.fingerprint());
}

TEST_F(Lifecycle, AMismatchOfTlsEitherWayIsExplainedAndNeverPlayed) {
  start();
  EXPECT_THAT(sign_in({.tls = false}).close_reason, HasSubstr("This server uses TLS"));
  start({"--tls=off"});
  EXPECT_THAT(sign_in().close_reason, HasSubstr("does not use TLS"));
  EXPECT_TRUE(sign_in({.tls = false}).welcomed);
}

TEST_F(Lifecycle, ASecondServerOnTheSamePortOrFolderSaysSoAndHarmsNothing) {
  start();
  expect_one_sentence({"--port", std::to_string(port)}, "the port is already in use");
  expect_one_sentence({}, "Another server is using the data folder");
  EXPECT_EQ(run(server_command({"health"})).exit_code, 0);
  EXPECT_TRUE(sign_in().welcomed);
}

TEST_F(Lifecycle, AVolumeThatIsNotWritableIsNamedWithTheUser) {
  fs::create_directory(data_dir);
  fs::permissions(data_dir, fs::perms(0555));
  expect_one_sentence({}, "The data folder " + data_dir + " is not writable by user ",
                      {.unprivileged = true});
}

TEST_F(Lifecycle, HealthFollowsTheServerEvenInADeepFolder) {
  data_dir = folder / std::string(120, 'd');
  start();
  EXPECT_EQ(run(server_command({"health"})).exit_code, 0);
  EXPECT_EQ(stop(), 0);
  expect_one_sentence({"health"}, "No server answers");
}

TEST_F(Lifecycle, ProbesAndRefusedClientsLeaveNothingInTheLog) {
  start({"--password=sesame"});
  const std::string before = server->output();
  for (int probe = 0; probe < 5; ++probe) {
    EXPECT_THAT(http_get("/healthz"), HasSubstr("200 OK"));
    EXPECT_EQ(run(server_command({"health"})).exit_code, 0);
    dial(port);
    EXPECT_FALSE(sign_in({.password = "sesamf"}).welcomed);
  }
  TestClient& garbler = sign_in({.password = "sesame"});
  garbler.channel.send_frame("\x04\x5a\x02\xff\xff");  // Chat that is not UTF-8.
  wait_until([&] { return garbler.ended(); });
  stop();
  const std::string log = server->output();
  EXPECT_THAT(log, AllOf(Not(HasSubstr("sesam")), Not(HasSubstr("protobuf"))));
  // The garbler's end, and two lines about stopping.
  EXPECT_EQ(std::ranges::count(log.substr(before.size()), '\n'), 3) << log;
}

TEST_F(Lifecycle, PromtoolAcceptsTheMetrics) {
  start();
  share_room(sign_in(), sign_in({.name = "Bob"}));
  sign_in({.tls = false});
  EXPECT_EQ(metric("players"), 2);
  EXPECT_EQ(metric("rooms"), 1);
  EXPECT_EQ(metric("drops_total{reason=\"protocol\"}"), 1);
  EXPECT_GT(metric("sent_bytes_total"), 0);
  EXPECT_THAT(http_get("/"), HasSubstr("404"));

  const std::string response = http_get("/metrics");
  for (const char* name : {"failed_saves_total", "room_faults_total", "bot_lag_seconds"}) {
    EXPECT_THAT(response, HasSubstr("\nstackrun_"s + name + " 0"));
  }
  const std::string file = folder.write("metrics", response.substr(response.find("\r\n\r\n") + 4));
  const ProgramResult check = run({find_program("promtool"), "check", "metrics"}, {.input_file = file});
  EXPECT_EQ(check.exit_code, 0) << check.output;
}

TEST_F(Lifecycle, AMatchThatCannotBeSavedShowsInTheMetrics) {
  start();
  share_room(sign_in(), sign_in({.name = "Bob"}));
  SQLite::Database database(data_dir + "/stackrun.db", SQLite::OPEN_READWRITE, 10'000);
  database.exec("BEGIN IMMEDIATE");
  for (TestClient& client : clients) client.take_seat();
  for (TestClient& client : clients) client.send([](pb::ClientMessage& message) { message.set_ready(true); });
  wait_until([&] { return clients.front().room_state.playing(); });
  clients.back().send([](pb::ClientMessage& message) { message.mutable_leave(); });
  wait_until([&] { return metric("failed_saves_total") > 0; });
  EXPECT_EQ(metric("failed_saves_total"), 1);
}

TEST_F(Lifecycle, AnIdleServerStopsWaking) {
  start();
  share_room(sign_in(), sign_in({.name = "Bob"}));
  admin({"kick", "Ann"});
  admin({"kick", "Bob"});
  clients.clear();
  wait_until([&] { return metric("rooms") == 0; });
  // Any timer that kept running would never leave so long a gap. A sanitizer's own thread takes a few turns.
  wait_until([&] {
    const long wakes = server->sum_of_threads("voluntary_ctxt_switches");
    wait(1s);
    return server->sum_of_threads("voluntary_ctxt_switches") - wakes <= (sanitized ? 12 : 0);
  });
  EXPECT_TRUE(sign_in().welcomed);
}

TEST_F(Lifecycle, StoppingTellsThePlayersAndFinishesASaveThatIsUnderWay) {
  start();
  TestClient& bystander = sign_in({.name = "Bob"});
  net::Network network;
  session::Session player(network.dialer(invite().address, {.identity = new_identity()}), {.name = "Ann"},
                          net::steady_now());
  const auto play_until = [&](const std::function<bool()>& done) {
    wait_until([&] {
      network.poll();
      player.update(net::steady_now());
      if (player.match() == nullptr || player.match()->clock_ticks() <= 0) return done();
      for (const bool down : {true, false}) player.press(0, {.key = Key::hard_drop, .down = down});
      wait(20ms);
      return done();
    });
  };
  player.create_room(modes::ultra, {});
  player.set_ready(true);
  play_until([&] { return player.match() != nullptr; });

  SQLite::Database database(data_dir + "/stackrun.db", SQLite::OPEN_READWRITE, 10'000);
  database.exec("BEGIN IMMEDIATE");
  play_until([&] { return player.match()->results().has_value(); });
  kill(server->id(), SIGTERM);
  play_until([&] { return player.status() == session::Session::Status::closed; });
  wait(500ms);
  EXPECT_EQ(server->exit_code(), std::nullopt);
  database.exec("ROLLBACK");

  wait_until([&] { return server->exit_code() && bystander.ended(); });
  EXPECT_EQ(server->exit_code(), 0);
  EXPECT_THAT(player.close_reason(),
              AllOf(HasSubstr("shutting down"), HasSubstr("no result"), HasSubstr("runs are saved")));
  EXPECT_EQ(bystander.close_reason, player.close_reason());
  EXPECT_EQ(database.execAndGet("SELECT count(*) FROM matches").getInt(), 1);
}

}  // namespace
}  // namespace stackrun
