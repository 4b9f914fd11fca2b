// Cleaning and parsing text.
#include <boost/locale/encoding_utf.hpp>
#include <gmock/gmock.h>

#include "common/text/clean.hpp"
#include "common/text/parse.hpp"

namespace stackrun::text {
namespace {

TEST(CleanText, RemovesExactlyTheCharactersThatNoStoredNameCanHold) {
  using Range = std::pair<std::uint32_t, std::uint32_t>;
  std::vector<Range> removed;
  for (std::uint32_t code = 0; code <= 0x10FFFF; ++code) {
    if (code >= 0xD800 && code <= 0xDFFF) continue;  // UTF-8 has no surrogates.
    const auto name =
        boost::locale::conv::utf_to_utf<char>(std::u32string{U'a', static_cast<char32_t>(code), U'b'});
    if (clean_text(name, 3) == name) continue;
    if (removed.empty() || removed.back().second + 1 != code) removed.emplace_back(code, code);
    removed.back().second = code;
  }
  const std::vector<Range> expected = {{0x00, 0x1F},     {0x7F, 0x9F},     {0xAD, 0xAD},
                                       {0x200B, 0x200B}, {0x200E, 0x200F}, {0x2028, 0x202E},
                                       {0x2060, 0x206F}, {0xFEFF, 0xFEFF}};
  EXPECT_EQ(removed, expected);
}

TEST(CleanText, KeepsEmojiSequencesAndDoesNotNormalize) {
  for (const std::string name : {"\U0001F469\u200D\U0001F680", "\u2764\uFE0F", "e\u0301", "\u00E9", "a  b"}) {
    EXPECT_EQ(clean_text(name, 20), name);
  }
}

TEST(CleanText, CountsCharactersAfterTrimmingAndTrimsAgainAfterTheCut) {
  EXPECT_EQ(clean_text(" \n \u00E9\u00E8 cut", 3), "\u00E9\u00E8");
  EXPECT_EQ(clean_text("   ", 3), "");
}

TEST(OneLine, TurnsEachRunOfBlanksIntoOneSpace) {
  EXPECT_EQ(one_line("\t one\r\n\u00A0two\x1b three \xff"), "one two three");
  EXPECT_EQ(one_line("\n"), "");
}

TEST(IsUtf8, RefusesOtherEncodingsOverlongFormsAndSurrogates) {
  EXPECT_TRUE(is_utf8("caf\u00E9"));
  for (const char* bytes : {"caf\xE9", "\xC0\xAF", "\xED\xA0\x80"}) EXPECT_FALSE(is_utf8(bytes)) << bytes;
}

TEST(ParseInteger, TakesOnlyAWholeNumberThatFits) {
  EXPECT_EQ(parse_integer<std::uint16_t>("65535"), 65535);
  EXPECT_EQ(parse_integer<int>("-7"), -7);
  for (const char* bad : {"", "65536", "-1", "1.5", "1 ", "x"}) {
    EXPECT_EQ(parse_integer<std::uint16_t>(bad), std::nullopt) << bad;
  }
}

TEST(ByteOrderMark, IsRemovedOnlyAtTheStart) {
  EXPECT_EQ(without_byte_order_mark("\uFEFFx\uFEFF"), "x\uFEFF");
  EXPECT_EQ(without_byte_order_mark("x"), "x");
}

}  // namespace
}  // namespace stackrun::text
