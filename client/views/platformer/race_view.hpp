// The view of a time trial, whose HUD has the timer, splits and the live ranking.
#pragma once

#include "client/views/mode_view.hpp"

namespace stackrun::views {

/// `theme` is used for a level that names none.
std::unique_ptr<ModeView> make_race_view(std::string_view theme);

}  // namespace stackrun::views
