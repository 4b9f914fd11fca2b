// One line of text that the player edits.
#pragma once

#include "client/widgets/ui.hpp"

namespace stackrun::widgets {

/// True when the player presses Enter in it, or is done with the on-screen keyboard.
bool text_field(Ui& ui, const Rect& area, const TextField& field, std::string& text);

/// Edits the end of a text that has no cursor. Only what the field would take is added.
void append_text(TextEntry& entry, std::string_view typed);
void erase_last(TextEntry& entry);
/// Looks like a field with the focus, but is no control.
void draw_text_entry(Canvas& canvas, const Rect& area, const TextEntry& entry);

}  // namespace stackrun::widgets
