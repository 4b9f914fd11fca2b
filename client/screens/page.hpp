// The layout that screens have in common: a heading, a dialog's box and key hints.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

inline constexpr TextStyle note_style{.size = type_size::small, .color = palette::muted};
inline constexpr TextStyle centred_note_style{.color = palette::muted, .align = Align::centre};
inline constexpr float tall_row = 48;
inline constexpr float hint_spacing = 22;

struct Page {
  Rect body;
  Rect header;  ///< What the heading leaves free, to its right.
  bool back = false;
};

/// The part of the window that menus use.
Rect safe_area(const ScreenContext& context);
Page draw_page(Ui& ui, const ScreenContext& context, std::string_view title, std::string_view subtitle = {});
/// Gives the area under the title.
Rect draw_dialog(Ui& ui, const ScreenContext& context, std::string_view title, Vec2 inside_size);
/// A spinner with a Cancel button. True if the player gives up.
bool draw_waiting(Ui& ui, const ScreenContext& context, std::string_view title, std::string_view detail = {});
bool take_back(Ui& ui);

/// Keys and what they do, cut off the left of the area.
void draw_hint(Canvas& canvas, Rect& area, const std::vector<std::string_view>& keys, std::string_view text);
/// A key's name as players know it.
std::string key_label(std::string_view key);

}  // namespace stackrun::screens
