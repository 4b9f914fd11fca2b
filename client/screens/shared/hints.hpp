// The control hints at the bottom of a match.
#pragma once

#include "client/screens/screen.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

inline constexpr float hint_line_height = 32;

/// Uses up one of the matches of this mode's game that show the controls.
void count_hinted_match(settings::Settings& settings, const modes::Mode& mode);
/// How many lines of controls the next match has beneath it.
int hint_lines(const settings::Settings& settings, const modes::Mode& mode, int own_seats);

/// For somebody alone, as a line that starts at the left of the area.
void draw_controls(Canvas& canvas, Rect line, const ScreenContext& context, const modes::Setup& setup);

/// `groups` has an entry for each player at this window. The lines rise from the bottom of `area`.
void draw_control_hints(Canvas& canvas, Rect area, const ScreenContext& context, const modes::Setup& setup,
                        std::span<const Group> groups);
/// One line at the bottom of `area`.
void draw_watching_hint(Canvas& canvas, Rect area, const ScreenContext& context, std::string_view name);

}  // namespace stackrun::screens
