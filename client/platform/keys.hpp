// The names of keys and gamepad controls. Settings files hold them, so they never change.
#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace stackrun::platform {

// clang-format off
/// In the order of SFML's key codes.
inline constexpr auto keyboard_keys = std::to_array<std::string_view>({
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "Escape", "LeftCtrl", "LeftShift", "LeftAlt", "LeftSystem",
    "RightCtrl", "RightShift", "RightAlt", "RightSystem", "Menu",
    "LeftBracket", "RightBracket", "Semicolon", "Comma", "Period", "Quote", "Slash", "Backslash", "Grave",
    "Equal", "Minus", "Space", "Enter", "Backspace", "Tab",
    "PageUp", "PageDown", "End", "Home", "Insert", "Delete",
    "NumPlus", "NumMinus", "NumMultiply", "NumDivide", "Left", "Right", "Up", "Down",
    "Num0", "Num1", "Num2", "Num3", "Num4", "Num5", "Num6", "Num7", "Num8", "Num9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12", "F13", "F14", "F15", "Pause"});

/// By button number, named as on an Xbox pad.
inline constexpr auto pad_buttons = std::to_array<std::string_view>({
    "PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadBack", "PadStart",
    "Pad9", "Pad10", "Pad11", "Pad12", "Pad13", "Pad14", "Pad15", "Pad16", "Pad17", "Pad18", "Pad19", "Pad20"});

/// Two for each of SFML's axes, the negative end first.
inline constexpr auto pad_axis_ends = std::to_array<std::string_view>({
    "StickLeft", "StickRight", "StickUp", "StickDown", "PadZ-", "PadZ+", "PadR-", "PadR+",
    "PadU-", "PadU+", "PadV-", "PadV+", "DpadLeft", "DpadRight", "DpadUp", "DpadDown"});
// clang-format on

/// The proper spelling of a key or gamepad control typed in any letter case, if there is one.
std::optional<std::string_view> find_key(std::string_view name);
/// `name` is in its proper spelling.
bool is_pad_key(std::string_view name);

}  // namespace stackrun::platform
