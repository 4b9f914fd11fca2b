#include "client/screens/page.hpp"

namespace stackrun::screens {
namespace {

/// What the ping takes of a compact page's corner.
constexpr float ping_width = 20;

float dialog_margin(const ScreenContext& context) { return context.compact() ? wide_gap : 28; }

Rect dialog_bounds(const ScreenContext& context) { return context.area.grown(context.compact() ? -4 : 0); }

void offer_close(Ui& ui, const Rect& area) {
  for (const float side : {-7.0F, 7.0F})
    ui.canvas().line(area.centre() + Vec2{side, -7}, area.centre() + Vec2{-side, 7}, 2.2F, palette::muted);
  if (ui.clicked(area)) ui.give(Command::back);
}

}  // namespace

Rect safe_area(const ScreenContext& context) {
  if (context.compact()) return context.area.grown(-gap);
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
  const bool compact = context.compact();
  if (!compact) cut_top(page.body, 6);
  page.header = compact ? cut_top(page.body) : cut_top(page.body, tall_row, wide_gap);
  const Rect arrow = centred(cut_left(page.header, row_height, wide_gap), {row_height, row_height});
  views::draw_control(canvas, arrow, 0);
  chevron(canvas, arrow.centre(), -1, palette::text);
  page.back = take_back(ui) || ui.clicked(arrow);
  if (compact) {
    cut_right(page.header, ping_width, 0);
    cut_left(page.header, fitted_label(ui, page.header, title, bold_style(type_size::large)), wide_gap);
    return page;
  }
  cut_left(page.header, label(canvas, page.header, title, bold_style(type_size::heading)), 20);
  cut_left(page.header, label(canvas, page.header.moved({0, 4}), subtitle, {.color = palette::muted}));

  Rect footer = cut_bottom(page.body, 24, 12);
  draw_hint(canvas, footer, {context.key_for(Action::confirm)}, "Choose");
  draw_hint(canvas, footer, {context.key_for(Action::menu_next)}, "Next");
  draw_hint(canvas, footer, {context.key_for(Action::back)}, "Back");
  return page;
}

Rect header_button(Page& page) { return centred(cut_right(page.header, 100, wide_gap), {100, row_height}); }

bool page_tabs(Ui& ui, Page& page, std::span<const std::string_view> names, int& index) {
  if (!ui.pass().compact) return tabs(ui, "Tabs", cut_top(page.body, 46, 12), names, index);
  const auto count = static_cast<int>(names.size());
  float widest = 0;
  for (const std::string_view name : names)
    widest = std::max(widest, ui.canvas().text_width(name, bold_style(type_size::small)) + gap);
  const float needed = widest * static_cast<float>(count);
  if (page.header.width >= needed && page.body.width > page.body.height)
    return tabs(ui, "Tabs", cut_right(page.header, std::min(page.header.width, 1.5F * needed)), names, index);
  if (page.body.width >= needed) return tabs(ui, "Tabs", cut_top(page.body), names, index);
  return choice(ui, cut_top(page.body), "Show", names[index], index, count);
}

Rect pane(Ui& ui, const Rect& area, std::string_view caption) {
  return section(ui.canvas(), area, ui.pass().compact ? "" : caption);
}

void list_if_compact(Ui& ui, std::string_view id, Rect area, const std::function<void(Rect& rows)>& draw) {
  ui.pass().compact ? ui.list(id, area, draw) : draw(area);
}

float dialog_width(const ScreenContext& context, float wanted) {
  return std::min(wanted, dialog_bounds(context).width - 2 * dialog_margin(context));
}

Rect draw_dialog(Ui& ui, const ScreenContext& context, std::string_view title, Vec2 inside_size) {
  const float margin = dialog_margin(context);
  constexpr float title_height = 32;
  Rect box =
      centred(dialog_bounds(context), inside_size + Vec2{2 * margin, 2 * margin + title_height + wide_gap});
  // A touch screen's keyboard covers the lower half.
  if (context.using_touch && std::ranges::any_of(ui.menu_state().controls, &ControlLayout::takes_text))
    box.y = dialog_bounds(context).y;
  ui.canvas().rounded(box, views::panel_radius, palette::night.alpha(0.8F));
  views::draw_panel(ui.canvas(), box);
  Rect inside = box.grown(-margin);
  const Rect heading = cut_top(inside, title_height, wide_gap);
  fitted_label(ui, inset(heading, context.using_touch ? title_height : 0), title,
               bold_style(type_size::large, Align::centre));
  if (context.using_touch)
    offer_close(ui, Rect::around(heading.at(1, 0.5F) - Vec2{12, 0}, {row_height, row_height}));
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
