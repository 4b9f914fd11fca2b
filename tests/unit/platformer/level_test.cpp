#include <functional>
#include <limits>

#include <gmock/gmock.h>

#include "tests/unit/platformer/game.hpp"

namespace stackrun::platformer {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const Drawing cave = {"....###", "....###", ".S..###", "#######"};
constexpr int huge = std::numeric_limits<int>::max();

void expect_problem(const std::string& words, const std::function<void(Level&)>& damage) {
  Level level = draw_level(cave);
  damage(level);
  EXPECT_THAT(level_problems(level), ElementsAre(HasSubstr(words)));
}

void expect_problem(const std::string& words, const LevelObject& object, int copies = 1) {
  expect_problem(words, [&](Level& level) { level.objects.insert(level.objects.end(), copies, object); });
}

TEST(LevelProblems, AreNoneForASoundLevel) { EXPECT_THAT(level_problems(draw_level(cave)), ElementsAre()); }

TEST(LevelProblems, NameABadShape) {
  expect_problem("from 1 to 2048", [](Level& level) { level.width = huge; });
  expect_problem("from 1 to 2048", [](Level& level) { level.height = -4; });
  expect_problem("27 tiles, but its size needs 28", [](Level& level) { level.tiles.pop_back(); });
  expect_problem("tile is of no known kind", [](Level& level) { level.tiles[0] = Tile{99}; });
  expect_problem("longer than 512 bytes", [](Level& level) { level.hint.resize(513); });
  expect_problem("no object of class \"spawn\"", [](Level& level) { level.objects.clear(); });
}

TEST(LevelProblems, NameABadObjectAndItsPlace) {
  expect_problem("object is of no known kind", {ObjectKind{99}});
  expect_problem("the spawn at column 5, row 2 is inside a wall", {ObjectKind::spawn, {44, 20}});
  expect_problem("the crate at column 5, row 1 is inside a wall", {ObjectKind::crate, {40, 8, 8, 8}});
  expect_problem("outside the map", {ObjectKind::spawn, {8, 200}});
  expect_problem("outside the map", {ObjectKind::coin, {huge, -huge}});
  expect_problem("px on each side", {ObjectKind::finish, {8, 8, huge, 8}});
  expect_problem("from 0 to 64 px", {ObjectKind::ball, {8, 8, 8, -1}});
  expect_problem("speed from 0 to 480", platform({}, {8, 0}, 481));
  expect_problem("path that leaves the map", platform({8, 8, 8, 8}, {huge, 0}, 10));
  expect_problem("more than 256 points", {ObjectKind::platform, {}, std::vector<Point>(257)});
}

TEST(LevelProblems, NameALimitOnObjects) {
  expect_problem("33 objects of class \"ball\", but the limit is 32", {ObjectKind::ball, {8, 8}}, 33);
  expect_problem("4097 objects, but the limit is 4096", {ObjectKind::coin}, max_level_objects);
}

TEST(Objects, ASpawnPlacedSlightlyInTheFloorStandsOnIt) {
  const Game game(cave, {}, {{ObjectKind::spawn, {20, 28}}});
  EXPECT_EQ(feet(game.world.compiled_level->spawns[0]), (Point{20, 24}));
}

TEST(Objects, ATallCheckpointThatReachesThroughTheFloorRespawnsAboveIt) {
  Game game({"......", ".S....", "####..", "####..", "####.."}, race_config,
            {{ObjectKind::checkpoint, {24, 0, 8, 40}}});
  game.press(Key::right);
  game.step_until(CueKind::respawn);
  EXPECT_EQ(feet(game.box()), (Point{28, 16}));
}

TEST(Fixed, RoundsHalvesUpAndFindsNearestRoots) {
  EXPECT_EQ(Fixed::ratio(3, 2).rounded(), 2);
  EXPECT_EQ(Fixed::ratio(-3, 2).rounded(), -1);
  EXPECT_EQ(Fixed::ratio(-8, 5).rounded(), -2);
  for (std::int64_t root = 1; root < 2'000'000; root += root / 3 + 1) {
    EXPECT_EQ(square_root(root * root + root), root);
    EXPECT_EQ(square_root(root * root + root + 1), root + 1);
  }
}

}  // namespace
}  // namespace stackrun::platformer
