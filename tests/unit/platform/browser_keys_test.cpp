#include "client/platform/browser_keys.hpp"

#include <set>
#include <sstream>

#include <gmock/gmock.h>

#include "client/platform/keys.hpp"

namespace stackrun::platform {
namespace {

TEST(BrowserKeys, EveryKeyOfTheGameHasAPosition) {
  std::stringstream codes;
  codes << "Escape ControlLeft ShiftLeft AltLeft MetaLeft ControlRight ShiftRight AltRight MetaRight "
           "ContextMenu "
           "BracketLeft BracketRight Semicolon Comma Period Quote Slash Backslash Backquote Equal Minus "
           "Space Enter "
           "Backspace Tab PageUp PageDown End Home Insert Delete NumpadAdd NumpadSubtract NumpadMultiply "
           "NumpadDivide "
           "ArrowLeft ArrowRight ArrowUp ArrowDown Pause";
  for (char letter = 'A'; letter <= 'Z'; ++letter) codes << " Key" << letter;
  for (int digit = 0; digit < 10; ++digit) codes << " Digit" << digit << " Numpad" << digit;
  for (int number = 1; number <= 15; ++number) codes << " F" << number;
  std::vector<std::string_view> keys;
  for (std::string code; codes >> code;) keys.push_back(key_of_browser_code(code).value_or("none"));
  EXPECT_THAT(keys, testing::UnorderedElementsAreArray(keyboard_keys));
}

TEST(BrowserKeys, SidesAndTheNumberPadAreToldApart) {
  EXPECT_EQ(key_of_browser_code("ShiftRight"), "RightShift");
  EXPECT_EQ(key_of_browser_code("Numpad4"), "Num4");
  EXPECT_EQ(key_of_browser_code("NumpadEnter"), "Enter");
  for (const char* code : {"", "Key", "CapsLock", "IntlBackslash", "Unidentified"})
    EXPECT_EQ(key_of_browser_code(code), std::nullopt) << code;
}

TEST(BrowserKeys, AStandardGamepadHasTheNamesThatTheDefaultBindingsUse) {
  std::set<std::string_view> names;
  for (int button = 0; const auto name = key_of_standard_button(button); ++button) names.insert(*name);
  EXPECT_EQ(names.size(), 17U);
  EXPECT_THAT(names, testing::Each(testing::Truly(is_pad_key)));
  EXPECT_EQ(key_of_standard_button(9), "PadStart");
  EXPECT_EQ(key_of_standard_button(12), "DpadUp");
  EXPECT_EQ(pad_axis_ends.at(2 * axis_of_standard_axis(1).value()), "StickUp");
  EXPECT_EQ(pad_axis_ends.at(2 * axis_of_standard_axis(2).value()), "PadU-");
  EXPECT_EQ(axis_of_standard_axis(4), std::nullopt);
}

}  // namespace
}  // namespace stackrun::platform
