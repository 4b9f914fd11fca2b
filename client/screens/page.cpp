#include "client/screens/page.hpp"

namespace stackrun::screens {

Rect safe_area(const ScreenContext& context) {
  return inset(centred(context.area, {1360, 800}).grown(-14), 26);
}

bool take_back(Ui& ui) {
  const bool back = ui.take(Command::back);
  if (back) ui.sound(audio::Effect::back);
  return back;
}

Page draw_page(Ui& ui, const ScreenContext& context, std::string_view title, std::string_view subtitle) {
  Canvas& canvas = ui.canvas();
  Page page{.body = safe_area(context)};
  cut_top(page.body, 6);
  page.header = cut_top(page.body, tall_row, wide_gap);
  const Rect arrow = centred(cut_left(page.header, row_height, wide_gap), {row_height, row_height});
  views::draw_control(canvas, arrow, 0);
  chevron(canvas, arrow.centre(), -1, palette::text);
  cut_left(page.header, label(canvas, page.header, title, bold_style(type_size::heading)), 20);
  cut_left(page.header, label(canvas, page.header.moved({0, 4}), subtitle, {.color = palette::muted}));

  Rect footer = cut_bottom(page.body, 24, 12);
  draw_hint(canvas, footer, {context.key_for(Action::confirm)}, "Choose");
  draw_hint(canvas, footer, {context.key_for(Action::menu_next)}, "Next");
  draw_hint(canvas, footer, {context.key_for(Action::back)}, "Back");
  page.back = take_back(ui) || ui.clicked(arrow);
  return page;
}

Rect draw_dialog(Ui& ui, const ScreenContext& context, std::string_view title, Vec2 inside_size) {
  constexpr float margin = 28;
  constexpr float title_height = 32;
  const Rect box =
      centred(context.area, inside_size + Vec2{2 * margin, 2 * margin + title_height + wide_gap});
  ui.canvas().rounded(box, views::panel_radius, palette::night.alpha(0.8F));
  views::draw_panel(ui.canvas(), box);
  Rect inside = box.grown(-margin);
  label(ui.canvas(), cut_top(inside, title_height, wide_gap), title,
        bold_style(type_size::large, Align::centre));
  return inside;
}

bool draw_waiting(Ui& ui, const ScreenContext& context, std::string_view title, std::string_view detail) {
  Rect inside = draw_dialog(ui, context, title, {440, 140});
  spinner(ui.canvas(), cut_top(inside, 44).centre(), context.time_s);
  label(ui.canvas(), cut_top(inside, 28), detail, centred_note_style);
  return button(ui, cut_bottom(inside), "Cancel") || take_back(ui);
}

std::string key_label(std::string_view key) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 7> renamed{{{"Escape", "Esc"},
                                                                                  {"PadU-", "R-stick Left"},
                                                                                  {"PadU+", "R-stick Right"},
                                                                                  {"PadV-", "R-stick Up"},
                                                                                  {"PadV+", "R-stick Down"},
                                                                                  {"PadZ+", "Pad LT"},
                                                                                  {"PadR+", "Pad RT"}}};
  for (const auto& [name, known_as] : renamed) {
    if (name == key) return std::string(known_as);
  }
  for (const std::string_view prefix : {"Left", "Right", "Pad", "Dpad", "Stick", "Num"}) {
    if (key.starts_with(prefix) && key != prefix) return std::string(key).insert(prefix.size(), " ");
  }
  return std::string(key);
}

void draw_hint(Canvas& canvas, Rect& area, const std::vector<std::string_view>& keys, std::string_view text) {
  if (keys.front().empty() || area.width < 40.0F * keys.size() + canvas.text_width(text, note_style)) return;
  for (const std::string_view key : keys) {
    if (!key.empty()) key_cap(canvas, area, key_label(key));
  }
  cut_left(area, label(canvas, area.moved({2, 0}), text, note_style), hint_spacing);
}

}  // namespace stackrun::screens
