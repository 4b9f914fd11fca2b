// Every mode that the game has.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "common/modes/mode.hpp"

namespace stackrun::modes {

// Each is defined in the file of its name.
extern const Mode marathon;
extern const Mode sprint;
extern const Mode ultra;
extern const Mode dig;
extern const Mode practice;
extern const Mode versus;
extern const Mode royale;
extern const Mode race;
extern const Mode arena;
extern const Mode playground;
extern const Mode climb_mode;  ///< Plain `climb` is its namespace.

std::span<const Mode* const> all_modes();
const Mode* find_mode(std::string_view name);

/// A sentence that says there is no such mode, and lists those that there are.
std::string unknown_mode_message(std::string_view name);

}  // namespace stackrun::modes
