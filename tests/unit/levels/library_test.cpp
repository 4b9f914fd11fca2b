// The library of levels, the shipped levels, and check-level.
#include "common/levels/library.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "common/levels/check.hpp"
#include "common/levels/check_respawns.hpp"
#include "common/levels/limits.hpp"
#include "common/levels/map_modes.hpp"
#include "common/levels/shipped.hpp"
#include "common/modes/catalog.hpp"
#include "tests/support/files/scratch_folder.hpp"
#include "tests/unit/levels/maps.hpp"

namespace stackrun::levels {
namespace {

namespace fs = std::filesystem;
using platformer::LevelObject;
using platformer::ObjectKind;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<std::string> names(const Library& library, std::string_view mode) {
  std::vector<std::string> found;
  for (const auto& level : library.for_mode(mode)) found.push_back(level->name);
  return found;
}

struct Checked {
  int status = 0;
  std::string out;
  std::string err;
};

Checked check(const fs::path& file, bool json) {
  std::ostringstream out;
  std::ostringstream err;
  const int status = check_level(file, json, out, err);
  return {status, out.str(), err.str()};
}

class MapFolder : public testing::Test {
 protected:
  fs::path save(const fs::path& name, const std::string& text) const {
    std::ofstream(folder / name, std::ios::binary) << text;
    return folder / name;
  }

  const ScratchFolder scratch;
  const fs::path folder = scratch.path();
  std::vector<std::string> warnings;
};

TEST_F(MapFolder, BrokenMapsAreExplainedAndTheRestCarryOn) {
  save("broken.tmx", "<map");
  save("empty.tmx", tmx(""));
  save(u8"tuiles d'été.tsx", tileset);
  save(u8"forêt.TMX", tmx(R"(<tileset firstgid="1" source="tuiles d'été.tsx"/>)" + spawn));
  save("._hidden.tmx", "junk");
  const Library library = Library::load(folder, warnings);
  EXPECT_EQ(names(library, "arena").back(), "forêt");
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("broken.tmx:1: the XML is broken"),
                                    HasSubstr("empty.tmx: cannot be played")));
}

TEST_F(MapFolder, AHostsMapReplacesTheShippedOneOfItsName) {
  save("clearing.tmx", tmx(property("title", "Mine") + spawn));
  const Library library = Library::load(folder, warnings);
  EXPECT_EQ(library.for_mode("arena").at(0)->title, "Mine");
  EXPECT_EQ(names(library, "arena"), names(Library::load(folder / "absent", warnings), "arena"));
  EXPECT_THAT(warnings, IsEmpty());
}

TEST_F(MapFolder, AnAddedLevelComesFirstAndOnlyOnce) {
  const Library shipped = Library::load({}, warnings);
  const Library library = shipped.with({*shipped_level("rink"), {"arena"}});
  EXPECT_THAT(names(library, "arena"), ElementsAre("rink", "clearing", "crucible", "skerries", "classic"));
  EXPECT_EQ(names(library, "race"), names(shipped, "race"));
}

TEST_F(MapFolder, AnAddedLevelIsOfferedOnlyForTheModesThatItsMapNames) {
  const Library library = Library().with({*shipped_level("first-steps"), {"playground"}});
  EXPECT_THAT(names(library, "playground"), ElementsAre("first-steps"));
  EXPECT_THAT(names(library, "race"), IsEmpty());
}

TEST_F(MapFolder, OnlyRegularFilesWithinTheSizeLimitAreRead) {
  fs::create_directory(folder / "tiles.tsx");
  EXPECT_THAT(check(save("a.tmx", tmx(R"(<tileset firstgid="1" source="tiles.tsx"/>)")), false).err,
              HasSubstr("not a regular file"));
  fs::resize_file(save("huge.tmx", ""), max_map_bytes + 1);
  EXPECT_THAT(check(folder / "huge.tmx", false).err, HasSubstr("at most 128 MiB"));
}

TEST_F(MapFolder, CheckCountsAMapThatCannotBePlayedAndFailsOneThatIsRefused) {
  const fs::path file = save("a.tmx", tmx(tileset + layer("1,0,0,0,1,1")));
  const Checked counted = check(file, true);
  const auto json = nlohmann::json::parse(counted.out);
  EXPECT_EQ(counted.status, 0);
  EXPECT_EQ(json.at("nonempty_cells"), 3);
  EXPECT_EQ(json.at("problems").size(), 1U);
  EXPECT_THAT(check(file, false).out, HasSubstr("problem: there is no object"));

  const Checked refused = check(save("b.tmx", R"(<map orientation="isometric"/>)"), true);
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.err, HasSubstr("isometric"));
  EXPECT_TRUE(nlohmann::json::parse(refused.out).contains("error"));
}

/// The spawn is over the first of the three tiles of `floor`, and the checkpoint over the second.
std::string map_on(const std::string& floor, const std::string& modes) {
  return tmx(
      property("modes", modes) + tileset + layer("0,0,0,0,0,0," + floor) +
          objects(
              R"(<object id="1" type="spawn" x="8" y="32"/><object id="2" type="checkpoint" x="24" y="32"/>
<object id="3" type="finish" x="40" y="32"/>)"),
      R"(width="3" height="3")");
}

TEST_F(MapFolder, CheckWarnsOfAnUnsafeSpawnOrCheckpointAndSaysWhereTheRunnerRespawns) {
  const fs::path file = save("a.tmx", map_on("0,3,1", "race, playground"));
  EXPECT_THAT(
      nlohmann::json::parse(check(file, true).out).at("warnings").get<std::vector<std::string>>(),
      ElementsAre(
          HasSubstr("a.tmx: the spawn at column 0, row 1 is over a pit; in a race, a runner respawns there"),
          HasSubstr("outside a race, a runner respawns at column 2, row 1 instead"),
          HasSubstr("checkpoint at column 1, row 1 is over spikes; a runner respawns on safe ground")));
  EXPECT_THAT(check(file, false).out, HasSubstr("ready for: race"));
}

TEST(RespawnWarnings, AllowACrumblingStartOnlyInARace) {
  EXPECT_THAT(respawn_warnings(load_text(map_on("6,1,1", "race"))), IsEmpty());
  EXPECT_THAT(respawn_warnings(load_text(map_on("6,1,1", "playground"))),
              ElementsAre(HasSubstr("over crumbling tiles; outside a race, a runner respawns at column 1")));
}

TEST(Shipped, EachModeStartsWithItsPlainestLevel) {
  std::vector<std::string> warnings;
  const Library library = Library::load({}, warnings);
  EXPECT_EQ(names(library, "race").size(), 8U);
  EXPECT_EQ(names(library, "race").at(0), "first-steps");
  EXPECT_EQ(names(library, "arena").at(0), "clearing");
  EXPECT_EQ(names(library, "playground").at(0), "playground");
}

TEST(Shipped, EveryLevelIsCleanAndHasWhatItsModesNeed) {
  for (const LoadedMap& map : shipped_maps()) {
    SCOPED_TRACE(map.level.name);
    EXPECT_THAT(map.problems, IsEmpty());
    EXPECT_THAT(map.warnings, IsEmpty());
    EXPECT_THAT(respawn_warnings(map), IsEmpty());
    EXPECT_NE(map.level.hint, "");
    const bool course = modes::find_mode(map.modes.front())->level == modes::LevelKind::course;
    const auto needed = course ? ObjectKind::checkpoint : ObjectKind::spawn;
    EXPECT_GE(std::ranges::count(map.level.objects, needed, &LevelObject::kind), course ? 3 : 16);
  }
}

TEST(Shipped, EveryModeThatNeedsALevelIsOfferedOne) {
  std::vector<std::string> warnings;
  const Library library = Library::load({}, warnings);
  for (const modes::Mode* mode : modes::all_modes()) {
    EXPECT_EQ(library.for_mode(mode->name).empty(), !mode->needs_level()) << mode->name;
  }
}

TEST(Shipped, ANewModeIsOfferedTheLevelsOfItsKind) {
  const modes::Mode relay{.name = "relay", .level = modes::LevelKind::course};
  const modes::Mode tag{.name = "tag", .level = modes::LevelKind::open};
  const modes::Mode puzzle{.name = "puzzle"};
  const Modes catalog = {&relay, &tag, &puzzle};
  EXPECT_THAT(modes_with_levels(catalog), ElementsAre(&relay, &tag));
  EXPECT_THAT(default_modes(*shipped_level("first-steps"), catalog), ElementsAre(&relay));
  EXPECT_THAT(default_modes(*shipped_level("clearing"), catalog), ElementsAre(&tag));
  EXPECT_THAT(mode_problem(*shipped_level("clearing"), {&tag, &relay}), HasSubstr("finish"));
  EXPECT_EQ(mode_problem(*shipped_level("first-steps"), {&tag, &relay}), "");
}

TEST(Shipped, TheStarterMapIsAPlayableRaceWithEveryKindOfObject) {
  const LoadedMap map = load_map(STACKRUN_SOURCE_DIR "/common/levels/maps/starter/starter.tmx");
  EXPECT_THAT(map.problems, IsEmpty());
  EXPECT_THAT(map.warnings, IsEmpty());
  EXPECT_THAT(respawn_warnings(map), IsEmpty());
  for (int kind = 0; kind <= static_cast<int>(ObjectKind::last); ++kind) {
    EXPECT_GT(std::ranges::count(map.level.objects, static_cast<ObjectKind>(kind), &LevelObject::kind), 0)
        << kind;
  }
}

std::vector<std::string> next_row(std::istream& table) {
  std::string line;
  std::getline(table, line);
  std::istringstream cells(line);
  std::vector<std::string> row;
  for (std::string cell; std::getline(cells, cell, '\t');) row.push_back(cell);
  return row;
}

TEST(Corpus, EveryMapGivesTheExpectedCounts) {
  const char* corpus = std::getenv("STACKRUN_TILED_CORPUS");
  if (corpus == nullptr) GTEST_SKIP() << "STACKRUN_TILED_CORPUS names no folder with an expected.tsv";
  std::ifstream table(fs::path(corpus) / "expected.tsv");
  const auto columns = next_row(table);
  ASSERT_GT(columns.size(), 2U);
  for (auto row = next_row(table); !row.empty(); row = next_row(table)) {
    SCOPED_TRACE(row[0]);
    const Checked checked = check(fs::path(corpus) / row[0], true);
    if (row.at(1) != "orthogonal") {
      EXPECT_THAT(checked.err, HasSubstr('"' + row[1] + '"'));
      continue;
    }
    ASSERT_EQ(checked.status, 0) << checked.err;
    const auto json = nlohmann::json::parse(checked.out);
    for (std::size_t i = 2; i < columns.size(); ++i)
      EXPECT_EQ(json.at(columns[i]).dump(), row.at(i)) << columns[i];
  }
}

}  // namespace
}  // namespace stackrun::levels
