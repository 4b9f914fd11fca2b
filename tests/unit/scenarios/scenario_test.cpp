#include "tools/sim/script/scenario.hpp"

#include <fstream>
#include <random>

#include <gmock/gmock.h>

#include "tools/sim/script/text_file.hpp"

namespace stackrun::sim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

ScenarioResult run_text(const std::string& text, const Tracer& trace = {}) {
  struct Scratch {
    std::filesystem::path file = testing::TempDir() + std::to_string(std::random_device()()) + ".toml";
    ~Scratch() { std::filesystem::remove(file); }
  } scratch;
  std::ofstream(scratch.file, std::ios::binary) << text;
  return run_scenario(scratch.file, trace);
}

const std::string start = "mode = 'sprint'\nticks = 3\n";

TEST(Scenario, EveryShippedOneMeetsItsExpectations) {
  int files = 0;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(STACKRUN_SOURCE_DIR "/tests/scenarios")) {
    if (entry.path().extension() != ".toml") continue;
    const ScenarioResult result = run_scenario(entry.path());
    EXPECT_GT(result.expectations, 0) << entry.path();
    EXPECT_THAT(result.differences, IsEmpty()) << entry.path();
    ++files;
  }
  EXPECT_GT(files, 0);
}

TEST(Scenario, NamesEachDifference) {
  const ScenarioResult result =
      run_text(start + "queue = 'T'\n[expect]\nlines = 1\nscore = 0\npiece = {x = 4}");
  EXPECT_THAT(result.differences, ElementsAre("lines is 0, not 1", "piece.x is 3, not 4"));
}

TEST(Scenario, TracesOneLineATickAndEndsOnTheFinalState) {
  std::vector<std::string> lines;
  const ScenarioResult result =
      run_text(start + "keys = ['3 +hard_drop']", [&](const std::string& line) { lines.push_back(line); });
  EXPECT_THAT(lines, ElementsAre(HasSubstr("\"tick\":1"), HasSubstr("\"pieces\":0"), result.json));
  EXPECT_THAT(result.json, HasSubstr("\"pieces\":1"));
}

TEST(Scenario, ReadsAFileAsPeopleSaveAndTypeIt) {
  const ScenarioResult result = run_text(
      "\xEF\xBB\xBFmode = 'Sprint'\r\nticks = 3\r\nqueue = 'i o'\r\nkeys = [' 1  +Hard_Drop ']\r\n"
      "[expect]\r\nboard = ['..........', '...IIII...']\r\n");
  EXPECT_EQ(result.expectations, 1);
  EXPECT_THAT(result.differences, IsEmpty());
}

TEST(Scenario, SaysWhatIsWrongWithABadFile) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"ticks = 1", "the key mode is missing"},
      {"mode = 'chess'\nticks = 1", "There is no mode"},
      {"mode = 'sprint'\nticks = -1", "ticks must be a whole number from 0"},
      {"mode = 'race'\nticks = 1", "the key level is missing"},
      {start + "queue = ", "line 3"},
      {start + "version = 2", "version 2"},
      {start + "rules_version = 0", "rules_version must be a whole number from 1 to"},
      {"mode = 'race'\nrules_version = 99", "rules_version must be a whole number from 1 to"},
      {"mode = 'climb'\nticks = 1", "climb has no scenarios"},
      {start + "initial_hold = 1", "initial_hold must be true or false"},
      {start + "keys = ['-181 +left']", "at least -180"},
      {start + "gravty = 0", "no key gravty"},
      {start + "gravity = 21", "0 to 20 rows"},
      {start + "queue = 'TX'", "I, O, T, J, L, S and Z"},
      {start + "board = ['..........', '###']", "row 2 of the board has 3 characters"},
      {start + "keys = ['left']", "as in \"5 +left\""},
      {start + "keys = ['1 +jump']", "one of left right"},
      {start + "keys = ['1 +left 1']", "from 0 to 0"},
      {start + "garbage = ['1 4 10']", "a column from 0 to 9"},
      {start + "attack = 'fierce'", R"("guideline" or "multiplier")"},
      {start + "[expect]\nline = 1", "expect names line"},
      {start + std::string(2 << 20, '#'), "larger than 1 MiB"},
  };
  for (const auto& one : cases) {
    EXPECT_THAT([&] { run_text(one.first); }, testing::ThrowsMessage<std::exception>(HasSubstr(one.second)));
  }
}

TEST(TextFile, SplitsLinesWhateverEndsThem) {
  EXPECT_THAT(lines_of("\n a \r\n\r\nb\rc\t"), ElementsAre("a", "b", "c"));
}

}  // namespace
}  // namespace stackrun::sim
