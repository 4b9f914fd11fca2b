// The layout that screens have in common: a heading, tabs, a dialog's box and key hints.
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
/// A button's place, cut off the right of the header.
Rect header_button(Page& page);
/// Tabs above the page's body. In a compact window they go beside the heading if they fit there, and become
/// a stepper if they fit nowhere. True if the tab has changed.
bool page_tabs(Ui& ui, Page& page, std::span<const std::string_view> names, int& index);
/// A `section` that is one of several side by side. Behind tabs, in a compact window, it needs no caption.
Rect pane(Ui& ui, const Rect& area, std::string_view caption);
/// Rows that a desktop has room for, and that scroll in a compact window.
void list_if_compact(Ui& ui, std::string_view id, Rect area, const std::function<void(Rect& rows)>& draw);

/// How wide the inside of a dialog is that asks for this width.
float dialog_width(const ScreenContext& context, float wanted);
/// Gives the area under the title, which is smaller than asked for if the window is. While touch is in use
/// the box has a cross, which gives `Command::back`.
Rect draw_dialog(Ui& ui, const ScreenContext& context, std::string_view title, Vec2 inside_size);
/// A spinner with a Cancel button. True if the player gives up.
bool draw_waiting(Ui& ui, const ScreenContext& context, std::string_view title, std::string_view detail = {});
bool take_back(Ui& ui);

/// Keys and what they do, cut off the left of the area.
void draw_hint(Canvas& canvas, Rect& area, const std::vector<std::string_view>& keys, std::string_view text);
/// A key's name as players know it.
std::string key_label(std::string_view key);

/// An upright phone has buttons along the top, which a banner must not cover.
inline float banner_top(const ScreenContext& context) { return context.narrow() ? 52 : 0; }

}  // namespace stackrun::screens
