#include "client/platform/browser_keys.hpp"

#include <string>

#include "client/platform/keys.hpp"

namespace stackrun::platform {
namespace {

struct Renaming {
  std::string_view browser;
  std::string_view own;
};

// clang-format off
/// The first row that a code begins with replaces that beginning. Other codes are names already.
constexpr auto code_beginnings = std::to_array<Renaming>({
    {"ControlLeft", "LeftCtrl"}, {"ControlRight", "RightCtrl"}, {"ShiftLeft", "LeftShift"}, {"ShiftRight", "RightShift"},
    {"AltLeft", "LeftAlt"}, {"AltRight", "RightAlt"}, {"MetaLeft", "LeftSystem"}, {"MetaRight", "RightSystem"},
    {"BracketLeft", "LeftBracket"}, {"BracketRight", "RightBracket"}, {"Backquote", "Grave"}, {"ContextMenu", "Menu"},
    {"NumpadAdd", "NumPlus"}, {"NumpadSubtract", "NumMinus"}, {"NumpadEnter", "Enter"}, {"Numpad", "Num"},
    {"Key", ""}, {"Digit", ""}, {"Arrow", ""}});

constexpr auto standard_buttons = std::to_array<std::string_view>({
    "PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadZ+", "PadR+", "PadBack", "PadStart", "Pad10", "Pad11",
    "DpadUp", "DpadDown", "DpadLeft", "DpadRight", "Pad9"});
// clang-format on

constexpr std::array standard_axes{0, 1, 4, 5};

}  // namespace

std::optional<std::string_view> key_of_browser_code(std::string_view code) {
  for (const auto& [browser, own] : code_beginnings) {
    if (code.starts_with(browser)) return find_key(std::string(own).append(code.substr(browser.size())));
  }
  return find_key(code);
}

std::optional<std::string_view> key_of_standard_button(int button) {
  return button < std::ssize(standard_buttons) ? std::optional(standard_buttons[button]) : std::nullopt;
}

std::optional<int> axis_of_standard_axis(int axis) {
  return axis < std::ssize(standard_axes) ? std::optional(standard_axes[axis]) : std::nullopt;
}

}  // namespace stackrun::platform
