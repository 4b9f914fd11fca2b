// The controls of a match in one line for each player.
#pragma once

#include "client/screens/screen.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

/// For somebody alone, as a line that starts at the left of the area.
void draw_controls(Canvas& canvas, Rect line, const Context& context, const modes::Setup& setup);

/// `groups` has an entry for each player at this window. The lines rise from the bottom of the window.
void draw_control_hints(Canvas& canvas, const Context& context, const modes::Setup& setup,
                        std::span<const Group> groups);

}  // namespace stackrun::screens
