// The default platformer view, whose HUD is a bar with the clock and each team's score.
#pragma once

#include "client/views/mode_view.hpp"

namespace stackrun::views {

/// `theme` is used for a level that names none.
std::unique_ptr<ModeView> make_arena_view(std::string_view theme);

}  // namespace stackrun::views
