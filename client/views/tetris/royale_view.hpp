// The view of a Tetris mode with targeting: one large board between two grids of small ones.
#pragma once

#include "client/views/mode_view.hpp"

namespace stackrun::views {

/// `theme` names the scenery behind the boards.
std::unique_ptr<ModeView> make_royale_view(std::string_view theme);

}  // namespace stackrun::views
