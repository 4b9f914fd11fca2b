// The default Tetris view: large boards for the local players, and smaller ones for their rivals.
#pragma once

#include "client/views/mode_view.hpp"

namespace stackrun::views {

/// `theme` names the scenery behind the boards.
std::unique_ptr<ModeView> make_boards_view(std::string_view theme);

}  // namespace stackrun::views
