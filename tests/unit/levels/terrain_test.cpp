// Reading tile layers.
#include <gmock/gmock.h>

#include "tests/unit/levels/maps.hpp"

namespace stackrun::levels {
namespace {

using platformer::LevelObject;
using platformer::ObjectKind;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const Rows sample = {".-^",  //
                     "#ic"};
const std::string sample_csv = "0,2,3,\n1,2147483652,4026531846";
const Files tileset_file = {{"maps/tiles.tsx", tileset}};

std::string json_layer(const std::string& members) {
  return R"("tilesets":[{"firstgid":1,"source":"tiles.tsx"}],"layers":[{)" + members +
         R"(,"type":"tilelayer"}])";
}

TEST(Terrain, ReadsCsvTagsAndJsonArraysAndIgnoresFlipFlags) {
  const std::string tags =
      R"(<tile/><tile gid="2"/><tile gid="3"/><tile gid="1"/><tile gid="2147483652"/><tile gid="6"/>)";
  EXPECT_EQ(drawn(load_text(tmx(tileset + layer(sample_csv))).level), sample);
  EXPECT_EQ(drawn(load_text(tmx(tileset + layer(tags, ""))).level), sample);
  EXPECT_EQ(drawn(load_text(tmj(json_layer(R"("data":[)" + sample_csv + "]")), tileset_file).level), sample);
}

void expect_sample_in_both_syntaxes(const std::string& compression, const std::string& data) {
  const std::string xml =
      layer("\n  " + data + "\n ", R"(encoding="base64" compression=")" + compression + '"');
  const std::string json =
      R"("data":")" + data + R"(","encoding":"base64","compression":")" + compression + '"';
  EXPECT_EQ(drawn(load_text(tmx(tileset + xml)).level), sample) << compression;
  EXPECT_EQ(drawn(load_text(tmj(json_layer(json)), tileset_file).level), sample) << compression;
}

TEST(Terrain, ReadsBase64InEveryCompression) {
  expect_sample_in_both_syntaxes("", "AAAAAAIAAAADAAAAAQAAAAQAAIAGAADw");
  expect_sample_in_both_syntaxes("zlib", "eJxjYGBgYAJiZiBmBGIWBoYGNgaGDwAEJAGB");
  expect_sample_in_both_syntaxes("gzip", "H4sIAAAAAAACA2NgYGBgAmJmIGYEYhYGhgY2BoYPAJlXGHYYAAAA");
  expect_sample_in_both_syntaxes("zstd", "KLUv/QRowQAAAAAAAAIAAAADAAAAAQAAAAQAAIAGAADwWfCDJw==");
}

TEST(Terrain, ATileBelongsToTheTilesetWithTheGreatestFirstIdNotAboveIt) {
  const std::string later = R"(<tileset firstgid="3" source="..\sets/ice.tsj"/>)";
  const Files files = {
      {"sets/ice.tsj", R"({"type":"tileset","tiles":[{"id":0,"class":" ICE "},{"id":1,"type":"One Way"}]})"}};
  EXPECT_EQ(drawn(load_text(tmx(later + tileset + layer("1,2,3,4,5,0")), files).level), (Rows{"#-i", "-#."}));
}

TEST(Terrain, LaterLayersCoverEarlierOnesExceptWithDecor) {
  const LoadedMap map = load_text(tmx(tileset + layer("1,1,1,0,0,0") + layer("4,7,0,7,0,0")));
  EXPECT_EQ(drawn(map.level), (Rows{"i##", ",.."}));
  EXPECT_EQ(map.counts.tile_layers, 2);
  EXPECT_EQ(map.counts.nonempty_cells, 6);
}

TEST(Terrain, ALayersClassGoesToItsTilesThatHaveNone) {
  const std::string scenery = R"(<group class="Decor">)" + layer("8,3,0,0,0,0") + "</group>";
  EXPECT_EQ(drawn(load_text(tmx(tileset + scenery + layer("0,0,8,0,0,0"))).level), (Rows{",^#", "..."}));
}

TEST(Terrain, NestedGroupsAddUpTheirOffsets) {
  const std::string groups = R"(<group offsetx="32"><group offsetx="-16" offsety="16">)" +
                             layer("3,4,5,1,1,1") + spawn + "</group></group>";
  const LoadedMap map = load_text(tmx(tileset + groups));
  EXPECT_EQ(drawn(map.level), (Rows{"...", ".^i"}));
  EXPECT_EQ(map.level.objects.at(0).box, (Box{12, 20, 0, 0}));
}

TEST(Terrain, AnInfiniteMapIsCutToItsChunksAndItsObjectsMoveWithIt) {
  const std::string xml_chunks =
      R"(<chunk x="-2" y="-1" width="2" height="1">1,2</chunk><chunk x="0" y="1" width="2" height="1">3,4</chunk>)";
  const std::string json_chunks =
      R"("chunks":[{"data":[1,2],"x":-2,"y":-1,"width":2,"height":1},{"data":[3,4],"x":0,"y":1,"width":2,"height":1}])";
  const auto xml =
      load_text(tmx(tileset + layer(xml_chunks) + layer("") + spawn, R"(width="9" height="9" infinite="1")"));
  const auto json =
      load_text(tmj(json_layer(json_chunks), R"("width":9,"height":9,"infinite":true)"), tileset_file);
  EXPECT_EQ(drawn(xml.level), (Rows{"#-..", "....", "..^i"}));
  EXPECT_EQ(drawn(json.level), drawn(xml.level));
  EXPECT_EQ(xml.level.objects.at(0).box, (Box{20, 20, 0, 0}));
  EXPECT_EQ(xml.counts.width, 9);
}

TEST(Terrain, APaintedCoinBecomesAnObject) {
  const platformer::Level level = load_text(tmx(tileset + layer("0,0,0,0,9,0"))).level;
  EXPECT_EQ(drawn(level), (Rows{"...", "..."}));
  EXPECT_THAT(level.objects, ElementsAre(LevelObject{ObjectKind::coin, {8, 8, 8, 8}}));
}

TEST(Terrain, ATileOfAnUnknownClassIsSolidAndWarnsOnce) {
  const auto map = load_text(
      tmx(R"(<tileset firstgid="1" name="T"><tile id="0" type="spkes"/></tileset>)" + layer("1,1,0,0,0,0")));
  EXPECT_EQ(drawn(map.level), (Rows{"##.", "..."}));
  EXPECT_THAT(map.warnings, ElementsAre(AllOf(HasSubstr(R"(test.tmx:2: tileset "T", tile 0)"),
                                              HasSubstr(R"(did you mean "spikes")"))));
}

TEST(Terrain, UnknownElementsAreIgnored) {
  const LoadedMap map =
      load_text(tmx(tileset + "<novelty>" + layer("junk") + "</novelty>" + layer(sample_csv)));
  EXPECT_EQ(drawn(map.level), sample);
  EXPECT_EQ(
      load_text(tmj(R"("novelty":[[1],{"a":null}],"layers":[{"type":"soundlayer"}])")).counts.tile_layers, 0);
}

}  // namespace
}  // namespace stackrun::levels
