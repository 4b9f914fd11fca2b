// The maps that the loader refuses, and its limits.
#include <gmock/gmock.h>

#include "common/levels/limits.hpp"
#include "tests/unit/levels/maps.hpp"

namespace stackrun::levels {
namespace {

using testing::HasSubstr;

std::string refusal(const std::string& map, const Files& files = {}) {
  try {
    load_text(map, files);
  } catch (const MapError& error) {
    return error.what();
  }
  return "accepted";
}

std::string repeated(const std::string& text, std::int64_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

std::string packed(const std::string& compression, const std::string& data) {
  return tmx(layer(data, R"(encoding="base64" compression=")" + compression + '"'));
}

TEST(Refusals, NameTheFileThePlaceAndTheCause) {
  EXPECT_THAT(refusal(tmx("\n\n" + layer("1,1,x,1,1,1"))),
              testing::EndsWith(R"(test.tmx:4: layer "Ground": cell 3 is "x", which is not a tile id)"));
  EXPECT_THAT(
      refusal(tmj(R"("layers":[{"name":"Ground","type":"tilelayer","data":[1]}])")),
      HasSubstr(R"(test.tmx: layer "Ground": the data has 1 cells, but its width and height need 6)"));
  EXPECT_THAT(refusal(tmx("\n<layer>")), HasSubstr("test.tmx:3: the XML is broken"));
  EXPECT_THAT(refusal(tmj("\n\"layers\":[}")), HasSubstr("test.tmx:3: the JSON is broken"));
}

TEST(Refusals, CoverEachWayToBreakAMap) {
  const auto platform = [](const std::string& inside) {
    return tmx(objects(R"(<object type="platform">)" + inside + "</object>"));
  };
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "neither XML nor JSON"},
      {tileset, "not a Tiled map"},
      {R"(<map orientation="staggered"/>)", R"(the map is "staggered")"},
      {tmx("", R"(width="3")"), R"("height" is missing)"},
      {tmx("", R"(width="-3" height="2")"), "width is -3"},
      {tmx("<layer/>"), "no data"},
      {tmx(layer("1,1,1,1,1,4294967296")), "not a tile id"},
      {tmx(layer("1", R"(encoding="hex")")), R"(encoding "hex")"},
      {packed("lzma", "AAAA"), R"(compression "lzma")"},
      {packed("", "A*AA"), "not valid base64"},
      {packed("", "AAAAA"), "not valid base64"},
      {packed("", "A==="), "not valid base64"},
      {packed("", "AA==AAAA"), "not valid base64"},
      {packed("", "AAé"), "not valid base64"},
      {packed("", "AAAA"), "middle of a cell"},
      {packed("zlib", "AAAA"), "compressed data is broken"},
      {packed("zstd", "AAAA"), "compressed data is broken"},
      {tmx(objects(R"(<object x="inf"/>)")), "not a number"},
      {tmx(objects(R"(<object x="1e30"/>)")), "beyond the limit"},
      {platform(property("speed", "-1")), "tiles a second"},
      {platform(property("path", "9")), "not the id of a polyline"},
      {platform(R"(<polyline points="1"/>)"), "x,y"},
      {tmx(property("title", "caf\xE9s")), "not UTF-8"},
      {tmx(R"(<tileset firstgid="1" source="lost.tsx"/>)"),
       "test.tmx:2: cannot use the tileset maps/lost.tsx"},
  };
  for (const auto& [map, cause] : cases) EXPECT_THAT(refusal(map), HasSubstr(cause)) << map;
}

TEST(Refusals, FilesMayNotReferToThemselves) {
  const Files files = {{"maps/a.tsx", R"(<tileset source="a.tsx"/>)"},
                       {"maps/a.tx", R"(<template><object template="a.tx"/></template>)"}};
  EXPECT_THAT(refusal(tmx(R"(<tileset firstgid="1" source="a.tsx"/>)"), files), HasSubstr("another tileset"));
  EXPECT_THAT(refusal(tmx(objects(R"(<object template="a.tx"/>)")), files), HasSubstr("another template"));
  EXPECT_THAT(refusal(tmx(objects(R"(<object template="test.tmx"/>)"))), HasSubstr("not a Tiled template"));
}

TEST(Limits, TheLargestMapLoadsAndOneTileMoreDoesNot) {
  EXPECT_EQ(load_text(tmx("", R"(width="2048" height="2048")")).level.tiles.size(), 2048U * 2048U);
  EXPECT_THAT(refusal(tmx("", R"(width="2049" height="2")")), HasSubstr("the limit is 2048 x 2048"));
  EXPECT_THAT(refusal(tmx(layer(R"(<chunk x="0" y="0"/><chunk x="-900000" y="0"/>)"),
                          R"(width="16" height="16" infinite="1")")),
              HasSubstr("the map is 900016 x 16 tiles"));
}

TEST(Limits, InflationStopsAtTheLayersSize) {
  EXPECT_THAT(refusal(packed("zlib", "eNrtwTEBAAAAwqD1T20MH6AAAAAAAAAAAAAAAAAAAACAtwFAAAAB")),
              HasSubstr("more than the 6 cells"));
  EXPECT_THAT(refusal(packed("zstd", "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAPE+FuE=")),
              HasSubstr("more than the 6 cells"));
}

TEST(Limits, TooManyCellsAreRefusedBeforeAnyIsDecoded) {
  EXPECT_THAT(refusal(tmx(repeated(layer("junk"), 9), R"(width="2048" height="2048")")),
              HasSubstr("cells in all"));
}

TEST(Limits, NestingAndCountsAreBounded) {
  constexpr int deep = 100'000;
  EXPECT_THAT(refusal(tmx(repeated("<group>", deep) + repeated("</group>", deep))), HasSubstr("groups nest"));
  EXPECT_THAT(refusal(tmj(R"("layers":)" + repeated("[", deep))), HasSubstr("JSON nests"));
  EXPECT_THAT(refusal(std::string(max_map_nodes + 1, '<')), HasSubstr("tags and attributes"));
  EXPECT_THAT(refusal(tmx(objects(repeated(R"(<object type="coin"/>)", 4097)))), HasSubstr("4096 objects"));
}

}  // namespace
}  // namespace stackrun::levels
