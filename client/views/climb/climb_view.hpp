// The view of a Climb round: the wells side by side, and a gauge that compares their heights.
#pragma once

#include "client/views/mode_view.hpp"

namespace stackrun::views {

/// `theme` names the scenery behind the boards.
std::unique_ptr<ModeView> make_climb_view(std::string_view theme);

}  // namespace stackrun::views
