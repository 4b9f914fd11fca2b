// The furniture that screens have in common: a heading, a dialog's box, key hints and mode emblems.
#pragma once

#include "client/screens/screen.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

inline constexpr TextStyle note_style{.size = type_size::small, .color = palette::muted};
inline constexpr TextStyle centred_note_style{.color = palette::muted, .align = Align::centre};
inline constexpr float tall_row = 48;

struct Page {
  Rect body;
  Rect header;  ///< What the heading leaves free, to its right.
  bool back = false;
};

/// The part of the window that menus use.
Rect safe_area(const Context& context);
Page draw_page(Ui& ui, const Context& context, std::string_view title, std::string_view subtitle = {});
/// Gives the room under the title.
Rect draw_dialog(Ui& ui, const Context& context, std::string_view title, Vec2 inside_size);
/// A spinner with a Cancel button. True if the player gives up.
bool draw_waiting(Ui& ui, const Context& context, std::string_view title, std::string_view detail = {});
bool take_back(Ui& ui);

/// Keys and what they do, cut off the left of the area.
void draw_hint(Canvas& canvas, Rect& area, std::initializer_list<std::string_view> keys,
               std::string_view text);
/// A key's name as players know it.
std::string key_label(std::string_view key);

/// Rows of blocks with `/` between them. A letter is that piece's colour, and `#` is plain.
void draw_emblem(Canvas& canvas, Vec2 centre, float block_side, std::string_view rows);
std::string_view emblem_of(const modes::Mode& mode);
Color color_of(const modes::Mode& mode);
/// The title of a mode that a server named, which this client may not know.
std::string mode_title(const std::string& name);

}  // namespace stackrun::screens
