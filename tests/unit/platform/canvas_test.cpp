#include "client/platform/canvas.hpp"

#include <gmock/gmock.h>

#include "client/platform/desktop/system_fonts.hpp"
#include "client/platform/utf8.hpp"

namespace stackrun::platform {
namespace {

class CanvasTest : public testing::Test {
 protected:
  CanvasTest() { canvas.begin_frame({1280, 720}); }

  Rect drawn_bounds() const {
    Vec2 low{1e9, 1e9};
    Vec2 high{-1e9, -1e9};
    for (const Vertex& vertex : canvas.vertices()) {
      low = {std::min(low.x, vertex.position.x), std::min(low.y, vertex.position.y)};
      high = {std::max(high.x, vertex.position.x), std::max(high.y, vertex.position.y)};
    }
    return {low, high - low};
  }

  SystemFonts fonts;
  Canvas canvas{fonts};
};

Color paint_white(Vec2 /*at*/, float /*pixel*/, int /*variant*/) { return white; }

TEST_F(CanvasTest, RectanglesLandOnWholePixelsAtAnyScale) {
  canvas.scale(1.5F);
  canvas.fill({1.1, 2.9, 10, 10}, white);
  EXPECT_EQ(drawn_bounds(), Rect(2, 4, 15, 15));
}

TEST_F(CanvasTest, NothingIsDrawnOutsideTheClip) {
  const Rect clip{100, 100, 50, 40};
  canvas.clip(clip);
  canvas.circle({120, 120}, 90, white);
  canvas.line({0, 0}, {300, 290}, 8, white);
  canvas.shadow({90, 90, 100, 100}, 20, black);
  canvas.text("Far wider than the clip", {80, 120}, {});
  EXPECT_NEAR(length(drawn_bounds().origin() - clip.origin()), 0, 0.01);
  EXPECT_NEAR(length(drawn_bounds().size() - clip.size()), 0, 0.01);
}

TEST_F(CanvasTest, ASavedStateComesBackAtTheEndOfItsScope) {
  {
    const auto saved = canvas.save();
    canvas.translate({40, 7});
    canvas.rotate(1);
    canvas.scale({2, 3});
    canvas.fade(0.5F);
    canvas.clip({});
    EXPECT_NEAR(length(canvas.from_window(canvas.to_window({5, 6})) - Vec2{5, 6}), 0, 0.001);
  }
  canvas.fill({1, 2, 3, 4}, white);
  EXPECT_EQ(drawn_bounds(), Rect(1, 2, 3, 4));
  EXPECT_EQ(canvas.vertices().front().color, white.bytes());
}

TEST_F(CanvasTest, ASpriteIsPaintedOnceAtItsSizeInPixels) {
  canvas.take_patches();
  canvas.scale(3);
  EXPECT_EQ(canvas.sprite(paint_white, {10, 20}).texels.size(), Vec2(30, 60));
  canvas.sprite(paint_white, {10, 20});
  EXPECT_EQ(canvas.take_patches().size(), 1U);
}

TEST_F(CanvasTest, APreloadDrawsNothingAndItsSpritesArePaintedAFewAtATime) {
  canvas.begin_preload();
  for (int variant = 0; variant < 5; ++variant)
    canvas.draw(canvas.sprite(paint_white, {10, 10}, variant), {5, 5, 10, 10});
  EXPECT_TRUE(canvas.vertices().empty());
  EXPECT_EQ(canvas.sprite_count(), 0U);
  canvas.paint_queued_sprites(200);
  EXPECT_EQ(canvas.sprite_count(), 2U);
  canvas.paint_queued_sprites(1000);
  EXPECT_EQ(canvas.sprite_count(), 5U);
}

TEST_F(CanvasTest, ANewPreloadGetsAFreshAtlasIfItIsHalfFull) {
  for (int variant = 0; variant < 20; ++variant) canvas.sprite(paint_white, {500, 500}, variant);
  canvas.clear_sprite_queue();
  canvas.begin_preload();
  canvas.sprite(paint_white, {500, 500});
  canvas.paint_queued_sprites(1);
  canvas.begin_frame({1280, 720});
  canvas.paint_queued_sprites(1);
  EXPECT_EQ(canvas.sprite_count(), 1U);
}

TEST_F(CanvasTest, AFullAtlasStartsAfreshInTheNextFrame) {
  int variant = 0;
  while (canvas.sprite(paint_white, {500, 500}, variant).texels.width > 0) ++variant;
  canvas.begin_frame({1280, 720});
  EXPECT_EQ(canvas.sprite(paint_white, {500, 500}, variant).texels.width, 500);
}

TEST_F(CanvasTest, LongTextIsCutToItsWidthAndTextThatFitsIsNot) {
  const float whole = canvas.text_width("Bartholomew", {});
  EXPECT_EQ(canvas.text("Bartholomew", {}, {.max_width = whole}), whole);
  EXPECT_THAT(canvas.text("Bartholomew", {}, {.max_width = 60}),
              testing::AllOf(testing::Gt(30), testing::Le(60)));
}

TEST_F(CanvasTest, RightAlignedTextEndsAtItsAnchor) {
  canvas.text("Hello", {500, 100}, {.align = Align::right});
  EXPECT_NEAR(drawn_bounds().right(), 500, 3);
}

TEST_F(CanvasTest, TextWrapsAtSpacesAtNewlinesAndInsideAWordThatIsTooLong) {
  EXPECT_THAT(canvas.wrap("one two three\nsix", canvas.text_width("one two t", {}), {}),
              testing::ElementsAre("one two", "three", "six"));
  EXPECT_THAT(canvas.wrap("éé", 1, {}), testing::ElementsAre("é", "é"));
}

TEST_F(CanvasTest, AccentedCyrillicAndCjkLettersHaveGlyphsOfTheirOwn) {
  const Image box = fonts.render(0x10FFFD, 24, true).image;
  for (const char32_t letter : {U'ë', U'Д', U'さ', U'文'}) {
    if (!fonts.covers(letter)) GTEST_SKIP() << "no installed font has " << to_utf8(letter);
    const Image image = fonts.render(letter, 24, true).image;
    EXPECT_GT(image.width, 4);
    EXPECT_NE(image.pixels, box.pixels);
  }
}

TEST(Utf8, CharactersOfEveryLengthSurviveARoundTrip) {
  std::string_view text = "aé文😀";
  std::string again;
  while (!text.empty()) again += to_utf8(take_character(text));
  EXPECT_EQ(again, "aé文😀");
}

TEST(Utf8, InvalidBytesBecomeReplacementCharactersAndKeepWhatFollows) {
  // A truncated character, a stray continuation byte, and an overlong slash.
  EXPECT_EQ(to_upper("\xE6\x96z\x80\xC0\xAF"), "\uFFFD\uFFFDZ\uFFFD\uFFFD\uFFFD");
  EXPECT_EQ(to_utf8(0xD800), "\uFFFD");
}

TEST(Utf8, LettersOfAnyScriptAreMadeUpperCase) { EXPECT_EQ(to_upper("tio é ж 文"), "TIO É Ж 文"); }

}  // namespace
}  // namespace stackrun::platform
