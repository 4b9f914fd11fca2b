// One line of text that the player edits.
#pragma once

#include "client/widgets/ui.hpp"

namespace stackrun::widgets {

/// True when the player presses Enter in it, or is done with the on-screen keyboard.
bool text_field(Ui& ui, const Rect& area, const Field& field, std::string& text);

/// What the on-screen keyboard does to the end of a text. It adds only what the field would take.
void append_text(Spelling& spelling, std::string_view typed);
void erase_last(Spelling& spelling);
/// Looks like a field with the focus, but is no control.
void draw_spelling(Canvas& canvas, const Rect& area, const Spelling& spelling);

}  // namespace stackrun::widgets
