// Reading objects, map properties and text.
#include <gmock/gmock.h>

#include "tests/unit/levels/maps.hpp"

namespace stackrun::levels {
namespace {

using platformer::LevelObject;
using platformer::ObjectKind;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<LevelObject> read(const std::string& list, const Files& files = {}) {
  return load_text(tmx(tileset + objects(list)), files).level.objects;
}

TEST(Objects, RectanglesHangFromTheirTopLeftAndMayBeFractional) {
  EXPECT_THAT(read(R"(<object class=" Finish" x="15.7" y="4.2" width="16" height="32"/>)"),
              ElementsAre(LevelObject{ObjectKind::finish, {8, 2, 8, 16}}));
}

TEST(Objects, TileObjectsStandOnTheirBottomLeftAndInheritTheTilesClass) {
  EXPECT_THAT(
      read(
          R"(<object gid="2147483657" x="16" y="32"/><object gid="9" type="crate" y="32" width="32" height="32"/>)"),
      ElementsAre(LevelObject{ObjectKind::coin, {8, 8, 8, 8}},
                  LevelObject{ObjectKind::crate, {0, 0, 16, 16}}));
}

TEST(Objects, ATilesetMayMoveTheAnchor) {
  const std::string centred = R"(<tileset firstgid="1" objectalignment="center"/>)";
  const auto map = load_text(
      tmx(centred + objects(R"(<object gid="1" type="ball" x="16" y="16" width="16" height="16"/>)")));
  EXPECT_EQ(map.level.objects.at(0).box, (Box{4, 4, 8, 8}));
}

TEST(Objects, ATurnedObjectGetsTheBoxAroundIt) {
  EXPECT_EQ(read(R"(<object type="finish" x="32" width="32" height="16" rotation="90"/>)").at(0).box,
            (Box{8, 0, 8, 16}));
}

TEST(Objects, ATemplatesTileBelongsToItsOwnTilesetAndInstancesOverrideIt) {
  const Files files = {
      {"maps/parts/foe.tj", R"({"type":"template","tileset":{"firstgid":1,"source":"foes.tsx"},
         "object":{"gid":1,"width":16,"height":16,"properties":[{"name":"speed","value":2.5}]}})"},
      {"maps/parts/foes.tsx", R"(<tileset><tile id="0" class="walker"/></tileset>)"}};
  const std::string instance = R"(<object template="parts/foe.tj" y="16")";
  EXPECT_THAT(read(instance + "/>" + instance + ">" + property("Speed", "4") + "</object>" + instance +
                       R"( gid="9"/>)",
                   files),
              ElementsAre(LevelObject{ObjectKind::walker, {0, 0, 8, 8}, {}, 20},
                          LevelObject{ObjectKind::walker, {0, 0, 8, 8}, {}, 32},
                          LevelObject{ObjectKind::coin, {0, 0, 8, 8}}));
}

TEST(Objects, ALineOfClassPlatformIsTheTrackOfTheMiddleOfItsTop) {
  const std::vector<LevelObject> expected = {{ObjectKind::platform, {8, 8, 16, 8}, {{16, 0}, {16, -8}}}};
  EXPECT_EQ(read(R"(<object type="platform" x="32" y="16">)" + property("width", "2") +
                 R"(<polyline points="0,0 32,0 32,-16"/></object>)"),
            expected);
  EXPECT_EQ(load_text(tmj(R"("layers":[{"type":"objectgroup","objects":[{"type":"platform","x":32,"y":16,
      "properties":[{"name":"width","value":2}],
      "polyline":[{"x":0,"y":0},{"x":32,"y":0},{"x":32,"y":-16}]}]}])"))
                .level.objects,
            expected);
}

TEST(Objects, ABoxFollowsTheLineThatItsPathNamesAndAPolygonCloses) {
  EXPECT_THAT(read(R"(<object type="platform" width="32" height="16">)" + property("path", "7") +
                   R"(</object><object id="7" x="90"><polygon points="2,2 18,2 18,18"/></object>)"),
              ElementsAre(LevelObject{ObjectKind::platform, {0, 0, 16, 8}, {{8, 0}, {8, 8}, {0, 0}}}));
}

TEST(Objects, ThoseThatPlayNoPartAreCountedAndExplained) {
  const auto map = load_text(tmx(objects(R"(<object id="4" type="chekpoint"/><object type="PlayerSpawn"/>
      <object type="spikes"/><object name="coin"/><object><text>A note</text></object>)")));
  EXPECT_EQ(map.counts.objects, 5);
  EXPECT_THAT(
      map.warnings,
      ElementsAre(HasSubstr(R"(object 4: unknown class "chekpoint" (did you mean "checkpoint"?))"),
                  HasSubstr(R"(did you mean "spawn")"), HasSubstr("tile layer"), HasSubstr("no class")));
  EXPECT_THAT(map.problems, ElementsAre(HasSubstr("spawn")));
}

TEST(Properties, TextBecomesOneLineAndTheTitleFallsBackToTheName) {
  const auto map =
      load_text(tmx("<properties><property name='Hint '>Saute\r\n  très haut </property></properties>"));
  EXPECT_EQ(map.level.hint, "Saute très haut");
  EXPECT_EQ(map.level.title, "test");
  EXPECT_EQ(load_text(tmx(property("theme", " Dusk"))).level.theme, "dusk");
}

TEST(Properties, ModesFollowTheFinishUnlessTheMapNamesThem) {
  using testing::AllOf, testing::Contains, testing::Not;
  EXPECT_THAT(load_text(tmx(spawn)).modes,
              AllOf(Contains("arena"), Contains("playground"), Not(Contains("race"))));
  EXPECT_THAT(load_text(tmx(objects(R"(<object type="finish"/>)"))).modes,
              AllOf(Contains("race"), Not(Contains("arena")), Not(Contains("playground"))));
  const auto map = load_text(tmx(property("modes", "Race,arena golf") + spawn));
  EXPECT_THAT(map.modes, ElementsAre("race", "arena"));
  EXPECT_THAT(map.warnings, ElementsAre(HasSubstr(R"(unknown mode "golf")")));
  EXPECT_THAT(map.problems, ElementsAre(HasSubstr("finish")));
}

TEST(Syntax, LineEndsAndAByteOrderMarkChangeNothing) {
  const std::vector<std::string> maps = {
      tmx(property("title", "Été") + tileset + layer("\n0,0,0,\n0,0,1\n") + spawn),
      tmj(R"("layers":[{"type":"tilelayer","data":[0,0,0,0,0,1]}])")};
  for (const std::string& clean : maps) {
    for (const char* line_end : {"\r\n", "\r"}) {
      std::string saved = "\xEF\xBB\xBF";
      for (const char c : clean) saved += c == '\n' ? line_end : std::string(1, c);
      EXPECT_EQ(load_text(saved).level, load_text(clean).level);
    }
  }
}

}  // namespace
}  // namespace stackrun::levels
