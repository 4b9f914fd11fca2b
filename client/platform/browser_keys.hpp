// Gives a browser's keys and gamepad controls the names in keys.hpp.
#pragma once

#include <optional>
#include <string_view>

namespace stackrun::platform {

/// `code` is a KeyboardEvent's, which names a position on the keyboard whatever its layout.
std::optional<std::string_view> key_of_browser_code(std::string_view code);

// These take the numbers of the Gamepad API's standard mapping.
std::optional<std::string_view> key_of_standard_button(int button);
/// The axis as `EventQueue::pad_axis` numbers it.
std::optional<int> axis_of_standard_axis(int axis);

}  // namespace stackrun::platform
