#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "common/modes/catalog.hpp"
#include "tools/sim/env/environment.hpp"

namespace stackrun::sim {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class Env : public testing::Test {
 protected:
  json ask(const json& request) { return json::parse(environment_.answer(request.dump())); }
  json say(const std::string& line) { return json::parse(environment_.answer(line)); }

 private:
  Environment environment_;
};

TEST_F(Env, StepsKeysAndShowsPlainState) {
  say(R"({"reset": {"mode": " Practice", "queue": "OI"}})");
  const json board =
      say(R"({"step": {"inputs": [{"key": "left"}, {"key": "HARD_DROP"}]}})")["state"]["worlds"][0]["board"];
  EXPECT_EQ(board["rows"], json({"...##.....", "...##....."}));
  EXPECT_EQ(board["piece"], "I");
  EXPECT_EQ(board["lines"], 0);
}

TEST_F(Env, InEveryModeWhatFollowsARestoreIsWhatFollowedTheSave) {
  const json onward = {{"step", {{"ticks", 900}, {"inputs", {{{"key", "right"}, {"down", true}}}}}}};
  for (const modes::Mode* mode : modes::all_modes()) {
    ASSERT_FALSE(ask({{"reset", {{"mode", mode->name}, {"seed", 7}, {"bots", {0, 0, 0}}}}}).contains("error"))
        << mode->name;
    ask({{"step", {{"ticks", 200}}}});
    const json saved = ask({{"save", "here"}});
    const json first = ask(onward);
    EXPECT_NE(first["state"]["worlds"], saved["state"]["worlds"]);
    EXPECT_EQ(ask({{"restore", "here"}}), saved) << mode->name;
    EXPECT_EQ(ask(onward), first) << mode->name;
  }
}

TEST_F(Env, GivesResultsOnceFinished) {
  say(R"({"reset": {"mode": "versus", "bots": [0]}})");
  const json last = say(R"({"step": {"ticks": 100000}})");
  EXPECT_EQ(last["finished"], true);
  EXPECT_EQ(last["results"]["rows"].size(), 2U);
}

TEST_F(Env, NamesWhatIsWrongAndChangesNothing) {
  EXPECT_THAT(say(R"({"step": {}})")["error"], HasSubstr("Begin with a reset"));
  say(R"({"reset": {"mode": "sprint"}})");
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"not json", "no request"},
      {R"({"reset": {"mode": "chess"}})", "no mode \"chess\""},
      {R"({"reset": {"mode": "versus"}})", "2 to 8 seats"},
      {R"({"reset": {"mode": "dig", "rules": {"dig_lines": 0}}})", "dig_lines"},
      {R"({"step": {"inputs": [{"key": "hard_drop"}, {"seat": 1}]}})", "not the agent's"},
      {R"({"step": {"inputs": [{"key": "fly"}]}})", "fly"},
      {R"({"restore": "never"})", "never"}};
  for (const auto& [line, reason] : mistakes) EXPECT_THAT(say(line)["error"], HasSubstr(reason));
  const json state = say(R"({"step": {}})")["state"];
  EXPECT_EQ(state["tick"], 1);
  EXPECT_EQ(state["worlds"][0]["board"]["pieces"], 0);
}

}  // namespace
}  // namespace stackrun::sim
