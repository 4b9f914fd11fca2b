// Buttons, switches and sliders. Each draws itself and says whether the player used it. A label is also its
// id.
#pragma once

#include "client/widgets/ui.hpp"

namespace stackrun::widgets {

namespace palette = views::palette;
namespace type_size = views::type_size;
using views::Align;
using views::TextStyle;

inline constexpr float padding = 14;

/// One line, in the middle of the area's height and cut to its width. Gives its width.
float label(Canvas& canvas, const Rect& area, std::string_view text,
            TextStyle style = {.color = palette::text});
/// The style, made up to a quarter smaller if the text would not fit the width.
TextStyle shrunk_to_fit(Canvas& canvas, std::string_view text, float width, TextStyle style);
/// Like `label`, but in a compact window the text shrinks before it is cut.
float fitted_label(Ui& ui, const Rect& area, std::string_view text,
                   const TextStyle& style = {.color = palette::text});
/// Wrapped text, cut off the top of the area.
void paragraph(Canvas& canvas, Rect& area, std::string_view text, const TextStyle& style, int max_lines = 6);
/// A small tag, cut off the right of the area.
void badge(Canvas& canvas, Rect& area, std::string_view text, Color color);
/// A key's name on a key, cut off the left of the area.
void key_cap(Canvas& canvas, Rect& area, std::string_view key);
void chevron(Canvas& canvas, Vec2 centre, float direction, Color color);
void spinner(Canvas& canvas, Vec2 centre, float time_s);
/// A line of the debug overlay, counted from the top of the window.
void debug_line(Canvas& canvas, int index, std::string_view text);
/// Draws a panel with a caption, and gives the area inside it.
Rect section(Canvas& canvas, const Rect& area, std::string_view caption);

/// The body of a control whose contents the caller draws.
Interaction row(Ui& ui, std::string_view id, const Rect& area, Color accent = palette::accent);
bool button(Ui& ui, const Rect& area, std::string_view text, Color accent = palette::accent);
/// The default button, which has the focus at first.
bool main_button(Ui& ui, const Rect& area, std::string_view text, Color color = palette::accent);
bool toggle(Ui& ui, const Rect& area, std::string_view text, bool& on);

/// A value between two arrows. Gives the step that the player took: -1, 0 or 1.
int stepper(Ui& ui, const Rect& area, std::string_view text, std::string_view value);
/// Steps through `count` values, wrapping from the last to the first.
bool choice(Ui& ui, const Rect& area, std::string_view text, std::string_view shown, int& index, int count);

struct Range {
  int min = 0;
  int max = 100;
  int step = 1;
};
/// The bar alone, inside a control that the caller has declared.
bool slide(Ui& ui, const Interaction& interaction, const Rect& bar, int& value, const Range& range);
bool slider(Ui& ui, const Rect& area, std::string_view text, std::string_view shown, int& value,
            const Range& range);

/// A row of tabs, which is one control.
bool tabs(Ui& ui, std::string_view id, const Rect& area, std::span<const std::string_view> names, int& index);

}  // namespace stackrun::widgets
