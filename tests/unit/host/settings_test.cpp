// The server program's settings and its log lines.
#include "server/host/settings.hpp"

#include <gmock/gmock.h>

#include "server/host/log.hpp"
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
    return read_settings(command_line, [&](const char* name) {
      const auto found = variables.find(name);
      return found == variables.end() ? nullptr : found->second.c_str();
    });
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
