// The server program's settings and its log lines.
#include "server/host/settings.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "common/net/small_file.hpp"
#include "server/host/log.hpp"
#include "server/host/variables.hpp"
#include "tests/support/files/scratch_folder.hpp"

namespace stackrun::host {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Pairs = std::map<std::string, std::string>;

class ReadSettings : public testing::Test {
 protected:
  Settings read(Pairs command_line, const Pairs& variables = {}, const std::string& file = {}) {
    folder.write("server.toml", file);
    command_line.emplace("data-dir", folder.path().string());
    return read_settings(command_line, variables);
  }

  std::string error(const Pairs& command_line, const Pairs& variables = {}, const std::string& file = {}) {
    return error_of([&] { read(command_line, variables, file); });
  }

  ScratchFolder folder;
};

TEST_F(ReadSettings, DefaultsAreEncryptedAndKeepMetricsOnLoopback) {
  const Settings settings = read({});
  EXPECT_TRUE(settings.tls);
  EXPECT_EQ(settings.bind, "all");
  EXPECT_EQ(settings.port, 7450);
  EXPECT_EQ(settings.http_bind, "127.0.0.1");
  EXPECT_TRUE(settings.proxy_from.empty());
}

TEST_F(ReadSettings, TheCommandLineBeatsTheEnvironmentWhichBeatsTheFile) {
  const Settings settings =
      read({{"port", "1"}}, {{"STACKRUN_PORT", "2"}, {"STACKRUN_MAX_ROOMS", "2"}, {"STACKRUN_MAX_BOTS", ""}},
           "port = 3\nmax-rooms = 3\nmax-bots = 3\n");
  EXPECT_EQ(settings.port, 1);
  EXPECT_EQ(settings.max_rooms, 2);
  EXPECT_EQ(settings.max_bots, 3);
}

TEST_F(ReadSettings, AFileMayBeWrittenAsPeopleWriteIt) {
  const Settings settings = read({}, {},
                                 "\xEF\xBB\xBFMax_Per_Address = \"64\"\r\ntls = false\r\npassword = 1234\r\n"
                                 "proxy-from = ['10.0.0.0/8', '::1']\r\ntls-certificate = 'chain.pem'");
  EXPECT_EQ(settings.max_per_address, 64);
  EXPECT_FALSE(settings.tls);
  EXPECT_EQ(settings.password, "1234");
  EXPECT_THAT(settings.proxy_from, testing::ElementsAre("10.0.0.0/8", "::1"));
  EXPECT_EQ(settings.tls_certificate, folder / "chain.pem");
}

TEST_F(ReadSettings, ABadSettingIsNamedWithItsOriginAndWhatIsAllowed) {
  EXPECT_EQ(error({{"tls", "maybe"}}),
            "The setting tls, from the option --tls, must be on or off, not \"maybe\".");
  EXPECT_THAT(error({}, {{"STACKRUN_PORT", "70000"}}),
              AllOf(HasSubstr("STACKRUN_PORT"), HasSubstr("0 to 65535")));
  EXPECT_THAT(error({}, {}, "\nthreads = 1.5"),
              AllOf(HasSubstr("server.toml, line 2"), HasSubstr("1 to 256")));
  EXPECT_THAT(error({}, {}, "prot = 1"), HasSubstr("no setting \"prot\""));
  EXPECT_THAT(error({}, {}, "max-bots = 1\nmax_bots = 2"), HasSubstr("set twice"));
  EXPECT_THAT(error({{"config", folder / "missing"}}), HasSubstr("Cannot read"));
  EXPECT_THAT(error({{"tls-key", "key.pem"}}), HasSubstr("needs tls-certificate"));
}

TEST_F(ReadSettings, NoErrorRepeatsThePassword) {
  EXPECT_THAT(error({{"password", "sesame\x01"}}), AllOf(HasSubstr("password"), Not(HasSubstr("sesame"))));
  EXPECT_THAT(error({}, {}, "password = tsesame"), AllOf(HasSubstr("line 1"), Not(HasSubstr("ses"))));
}

TEST_F(ReadSettings, QuotesAroundAVariableAreDroppedButAQuotedPasswordIsRefused) {
  const Settings settings = read(
      {},
      {{"STACKRUN_PUBLIC_ADDRESS", "\"game.test\"\r"}, {"STACKRUN_PORT", "'9'"}, {"STACKRUN_MAX_BOTS", "''"}},
      "max-bots = 3");
  EXPECT_EQ(settings.public_address, "game.test");
  EXPECT_EQ(settings.port, 9);
  EXPECT_EQ(settings.max_bots, 3);
  EXPECT_THAT(error({}, {{"STACKRUN_PASSWORD", "\"sesame\""}}),
              AllOf(HasSubstr("in quotes"), Not(HasSubstr("sesame"))));
  EXPECT_EQ(read({}, {{"STACKRUN_PASSWORD", "'tis"}}).password, "'tis");
  EXPECT_EQ(read({}, {}, "password = '\"sesame\"'").password, "\"sesame\"");
}

TEST_F(ReadSettings, AHostWithQuotesOrSpacesIsNeverValid) {
  for (const char* host :
       {"\"game.test\"", "game.test'", "game test", "\u201Cgame.test\u201D", "game.test#1"}) {
    EXPECT_THAT(error({{"public-address", host}}), HasSubstr("HOST or HOST:PORT")) << host;
  }
}

TEST_F(ReadSettings, AMisspeltVariableStopsStartUpAndNamesTheLikelyOne) {
  const Pairs meant = {{"STACKRUN_PASWORD", "PASSWORD"},
                       {"stackrun_password", "PASSWORD"},
                       {"STACKRUN_PWD", "PASSWORD"},
                       {"STACKRUN_SERVER_PASS", "PASSWORD"},
                       {"STACKRUN_PASSWORD_FILE", "PASSWORD"},
                       {"STACKRUN_PROT", "PORT"},
                       {"STACKRUN_MAX_ROOM", "MAX_ROOMS"},
                       {"STACKRUN_MAX-BOTS", "MAX_BOTS"},
                       {"STACKRUN_TLS_CERT", "TLS_CERTIFICATE"},
                       {"STACKRUN_CONFG", "CONFIG"}};
  for (const auto& [given, likely] : meant) {
    EXPECT_THAT(error({}, {{given, "sesame"}}),
                AllOf(HasSubstr(given), HasSubstr("to STACKRUN_" + likely + " "), Not(HasSubstr("sesame"))));
  }
}

TEST_F(ReadSettings, AnyOtherUnknownVariableGetsAWarning) {
  EXPECT_THAT(
      read({},
           {{"STACKRUN_HOST", "a"}, {"STACKRUN_VERSION", "1"}, {"STACKRUN_PASWORD", ""}, {"PASSWORD", "a"}})
          .warnings,
      testing::ElementsAre(HasSubstr("STACKRUN_HOST"), HasSubstr("STACKRUN_VERSION")));
}

TEST_F(ReadSettings, WhatKubernetesInjectsForAServiceIsIgnoredInSilence) {
  for (const std::string service : {"STACKRUN", "STACKRUN_HTTP", "STACKRUN_PASSAGE"}) {
    const Settings settings = read({},
                                   {{service + "_PORT", "tcp://192.0.2.1:7450"},
                                    {service + "_SERVICE_HOST", "192.0.2.1"},
                                    {service + "_SERVICE_PORT", "7450"},
                                    {service + "_SERVICE_PORT_GAME", "7450"},
                                    {service + "_PORT_7450_TCP", "tcp://192.0.2.1:7450"},
                                    {service + "_PORT_7450_TCP_PORT", "7450"},
                                    {service + "_PORT_7450_TCP_ADDR", "192.0.2.1"}},
                                   "port = 9");
    EXPECT_EQ(settings.port, 9);
    EXPECT_THAT(settings.warnings, testing::IsEmpty());
  }
}

TEST_F(ReadSettings, TheComposeFileLeavesEverySettingToServerTomlUntilAVariableIsSet) {
  const std::string compose = net::read_small_file(STACKRUN_SOURCE_DIR "/docker/compose.yaml");
  for (const Setting& setting : setting_table()) {
    const std::string variable = variable_for(setting.name);
    EXPECT_THAT(
        compose,
        testing::AnyOf(Not(HasSubstr(variable + ":")), HasSubstr(fmt::format("{0}: ${{{0}:-}}\n", variable)),
                       HasSubstr(fmt::format("{0}: ${{{0}:-${{STACKRUN_DOMAIN:-}}}}\n", variable)),
                       HasSubstr(variable + ": ${STACKRUN_DOMAIN:+")));
  }
}

TEST_F(ReadSettings, AReloadKeepsWhatOnlyARestartCanChange) {
  const Settings current = read({}, {}, "password = 'old'\nthreads = 1");
  Settings wanted =
      read({}, {}, "password = 'new'\nthreads = 2\ntls = 'off'\nmax-rooms = 5\nhttp-port = 'off'");
  const SettingChanges changes = prepare_reload(current, wanted);
  EXPECT_THAT(changes.applied, testing::ElementsAre("password", "max-rooms"));
  EXPECT_THAT(changes.need_restart, testing::ElementsAre("tls", "threads", "http-port"));
  EXPECT_TRUE(wanted.tls && wanted.http);
  EXPECT_EQ(wanted.threads, 1);
  EXPECT_EQ(wanted.max_rooms, 5);
}

TEST(LogLine, CannotBeForgedByWhatItQuotes) {
  const LogEvent event{std::chrono::system_clock::time_point(std::chrono::milliseconds(86'400'007)), "info",
                       "Eve\",\"level\":\"error\\\n\x1b[2J\xff"};
  EXPECT_EQ(format_log_line(event, false), "1970-01-02T00:00:00.007Z info Eve\",\"level\":\"error\\[2J\n");
  EXPECT_EQ(format_log_line(event, true),
            R"({"time":"1970-01-02T00:00:00.007Z","level":"info","message":"Eve\",\"level\":\"error\\[2J"})"
            "\n");
}

}  // namespace
}  // namespace stackrun::host
