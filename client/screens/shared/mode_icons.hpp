// How menus show a mode: its small picture of blocks, its colour and its title.
#pragma once

#include "client/screens/screen.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

/// Rows of blocks with `/` between them. See `views::block_for_letter`.
void draw_block_icon(Canvas& canvas, Vec2 centre, float block_side, std::string_view rows);
std::string_view icon_of(const modes::Mode& mode);
Color color_of(const modes::Mode& mode);
/// The title of a mode that a server named, which this client may not know.
std::string mode_title(const std::string& name);

}  // namespace stackrun::screens
