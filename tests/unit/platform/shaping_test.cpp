#include "client/platform/shaping.hpp"

#include <gmock/gmock.h>

#include "client/platform/canvas.hpp"
#include "client/platform/utf8.hpp"

namespace stackrun::platform {
namespace {

std::string_view shaped_part(std::string_view text) { return text.substr(0, shaped_size(text)); }

TEST(Shaping, LettersThatStandAloneAreNotShaped) {
  for (const char* text : {"", "Ada", "Zoë", "ёж", "山田", "한글", "😀!", "\xFF\xFF"})
    EXPECT_EQ(shaped_part(text), "") << text;
}

TEST(Shaping, MarksSequencesAndJoinedWordsStayTogether) {
  EXPECT_EQ(shaped_part("e\u0301x"), "e\u0301");
  EXPECT_EQ(shaped_part("🇩🇪🇫🇷"), "🇩🇪");
  EXPECT_EQ(shaped_part("👩\u200D👧 hi"), "👩\u200D👧");
  EXPECT_EQ(shaped_part("नमस्ते दुनिया"), "नमस्ते");
}

TEST(Shaping, WordsThatRunLeftwardsStayTogetherSoThatTheirOrderIsRight) {
  EXPECT_EQ(shaped_part("שלום עולם #2"), "שלום עולם");
}

TEST(Shaping, APileOfMarksIsBounded) {
  std::string pile = "e";
  for (int count = 0; count < 200; ++count) pile += "\u0301";
  EXPECT_EQ(shaped_part(pile), "");
}

/// Alone a character is 10 pixels wide, and in a shaped run 6.
class ShapingFonts final : public Fonts {
 public:
  const std::string& family() const override { return family_; }
  bool has_family() const override { return true; }
  bool covers(char32_t /*character*/) const override { return true; }
  GlyphImage render(char32_t /*character*/, int /*size_px*/, bool /*bold*/) override {
    return {.advance_px = 10};
  }
  std::optional<GlyphImage> shape(std::string_view utf8, int /*size_px*/, bool /*bold*/) override {
    GlyphImage run;
    for (; !utf8.empty(); take_character(utf8)) run.advance_px += 6;
    return run;
  }

 private:
  std::string family_;
};

TEST(Shaping, ARunIsMeasuredWholeAndCutOrWrappedToFit) {
  ShapingFonts fonts;
  Canvas canvas(fonts);
  canvas.begin_frame({1280, 720});
  EXPECT_EQ(canvas.text_width("a שלום עולם", {}), 2 * 10 + 9 * 6);
  const float cut_width = canvas.text("שלום עולם", {}, {.max_width = 40});
  EXPECT_GT(cut_width, 20);
  EXPECT_LE(cut_width, 40);
  EXPECT_THAT(canvas.wrap("שלום עולם", 40, {}), testing::ElementsAre("שלום", "עולם"));
}

}  // namespace
}  // namespace stackrun::platform
