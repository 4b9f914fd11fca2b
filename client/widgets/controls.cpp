#include "client/widgets/controls.hpp"

namespace stackrun::widgets {
namespace {

using audio::Effect;
using views::bold_style;
using views::white;

constexpr float arrow_width = 30;

Interaction plain_row(Ui& ui, std::string_view id, const Rect& area, Color accent = palette::accent) {
  const Interaction interaction = ui.add_control(id, area);
  views::draw_control(ui.canvas(), area, interaction.glow, accent);
  return interaction;
}

bool adjusted(Ui& ui, int& value, int wanted) {
  if (value == wanted) return false;
  value = wanted;
  ui.sound(Effect::adjust);
  return true;
}

}  // namespace

float label(Canvas& canvas, const Rect& area, std::string_view text, TextStyle style) {
  if (area.width <= 0) return 0;
  style.max_width = area.width;
  const float across = style.align == Align::left ? 0 : style.align == Align::centre ? 0.5F : 1;
  return canvas.text(text, area.at(across, 0.5F), style);
}

TextStyle shrunk_to_fit(Canvas& canvas, std::string_view text, float width, TextStyle style) {
  const float least = 0.75F * style.size;
  while (style.size - 1 >= least && canvas.text_width(text, style) > width) --style.size;
  return style;
}

float fitted_label(Ui& ui, const Rect& area, std::string_view text, const TextStyle& style) {
  return label(ui.canvas(), area, text,
               ui.pass().compact ? shrunk_to_fit(ui.canvas(), text, area.width, style) : style);
}

void paragraph(Canvas& canvas, Rect& area, std::string_view text, const TextStyle& style, int max_lines) {
  for (const std::string_view line : canvas.wrap(text, area.width, style)) {
    if (max_lines-- == 0) break;
    label(canvas, cut_top(area, 1.4F * style.size, 0), line, style);
  }
  cut_top(area, 0);
}

void badge(Canvas& canvas, Rect& area, std::string_view text, Color color) {
  const TextStyle style = views::caption_style(Align::centre, color);
  const float width = canvas.text_width(text, style) + 14;
  const Rect tag = centred(cut_right(area, width, 6), {width, 22});
  canvas.rounded(tag, 4, color.alpha(0.16F));
  canvas.text(text, tag.centre(), style);
}

void key_cap(Canvas& canvas, Rect& area, std::string_view key) {
  const TextStyle style = bold_style(type_size::caption, Align::centre);
  const float width = std::max(24.0F, canvas.text_width(key, style) + 14);
  const Rect cap = centred(cut_left(area, width, 5), {width, 22});
  canvas.rounded(cap.moved({0, 2}), 4, palette::night);
  canvas.rounded(cap, 4, palette::edge.lighter(0.1F), palette::edge);
  canvas.text(key, cap.centre(), style);
}

void chevron(Canvas& canvas, Vec2 centre, float direction, Color color) {
  const std::array points{centre + Vec2{-3 * direction, -6}, centre + Vec2{3 * direction, 0},
                          centre + Vec2{-3 * direction, 6}};
  canvas.polyline(points, 2.2F, color);
}

void spinner(Canvas& canvas, Vec2 centre, float time_s) {
  const auto saved = canvas.save();
  canvas.translate(centre);
  canvas.ring({}, 16, 3, white.alpha(0.12F));
  canvas.rotate(time_s * views::tau);
  canvas.ring({}, 16, 3, palette::accent, 0.3F);
}

void debug_line(Canvas& canvas, int index, std::string_view text) {
  const Rect line{0, 22 * index, 620, 22};
  canvas.fill(line, views::black.alpha(0.7F));
  label(canvas, inset(line, gap), text, {.size = type_size::caption});
}

Rect section(Canvas& canvas, const Rect& area, std::string_view caption) {
  views::draw_panel(canvas, area);
  Rect inside = area.grown(-wide_gap);
  if (!caption.empty()) label(canvas, cut_top(inside, 16, 12), caption, views::caption_style());
  return inside;
}

Interaction row(Ui& ui, std::string_view id, const Rect& area, Color accent) {
  const Interaction interaction = plain_row(ui, id, area, accent);
  if (interaction.activated) ui.sound(Effect::confirm);
  return interaction;
}

bool button(Ui& ui, const Rect& area, std::string_view text, Color accent) {
  const Interaction interaction = row(ui, text, area, accent);
  fitted_label(ui, inset(area, ui.pass().compact ? 3 : gap), text,
               bold_style(type_size::body, Align::centre));
  return interaction.activated;
}

bool main_button(Ui& ui, const Rect& area, std::string_view text, Color color) {
  ui.prefer(text);
  const Interaction interaction = row(ui, text, area, color);
  const Color body = color.darker(0.14F * (1 - interaction.glow));
  ui.canvas().rounded(area, views::control_radius, body.lighter(0.15F), body.darker(0.15F));
  ui.canvas().outline(area.grown(3), views::control_radius + 3, 2, white.alpha(interaction.glow));
  fitted_label(ui, inset(area, gap), text, bold_style(20, Align::centre, palette::night));
  return interaction.activated;
}

bool toggle(Ui& ui, const Rect& area, std::string_view text, bool& on) {
  const Interaction interaction = plain_row(ui, text, area);
  if (interaction.activated) {
    on = !on;
    ui.sound(Effect::adjust);
  }
  Rect inside = inset(area, padding);
  const Rect track = centred(cut_right(inside, 42), {42, 22});
  fitted_label(ui, inside, text);
  ui.canvas().rounded(track, 11, on ? palette::accent : palette::night.alpha(0.7F));
  ui.canvas().circle(track.at(on ? 0.74F : 0.26F, 0.5F), 8, on ? palette::night : palette::muted);
  return interaction.activated;
}

int stepper(Ui& ui, const Rect& area, std::string_view text, std::string_view value) {
  const Interaction interaction = plain_row(ui, text, area);
  Canvas& canvas = ui.canvas();
  const TextStyle style = bold_style(type_size::body, Align::centre);
  Rect inside = area;
  const float wanted =
      std::max(area.width < 380 ? 56.0F : 104.0F, canvas.text_width(value, style) + gap) + 2 * arrow_width;
  Rect field = cut_right(inside, std::min(wanted, 0.7F * area.width), 0);
  const Rect less = cut_left(field, arrow_width, 0);
  const Rect more = cut_right(field, arrow_width, 0);
  cut_left(inside, padding, 0);
  fitted_label(ui, inside, text);
  fitted_label(ui, field, value, style);
  const Color arrows = mix(palette::faint, palette::accent, interaction.glow);
  chevron(canvas, less.centre(), -1, arrows);
  chevron(canvas, more.centre(), 1, arrows);

  int step = interaction.focused ? ui.take_step() : 0;
  if (interaction.activated) {
    const float reach = ui.pass().event->finger != 0 ? 3 * gap : gap;
    step = interaction.click && less.grown(reach).contains(*interaction.click) ? -1 : 1;
  }
  if (step != 0) ui.sound(Effect::adjust);
  return step;
}

bool choice(Ui& ui, const Rect& area, std::string_view text, std::string_view shown, int& index, int count) {
  const int step = stepper(ui, area, text, shown);
  if (step == 0 || count < 2) return false;
  index = (index + step + count) % count;
  return true;
}

bool slide(Ui& ui, const Interaction& interaction, const Rect& bar, int& value, const Range& range) {
  int wanted = value + (interaction.focused ? ui.take_step() * range.step : 0);
  const auto span = static_cast<float>(std::max(1, range.max - range.min));
  if (interaction.drag && ui.menu_state().held_at.x >= bar.x - padding) {
    const float steps = views::saturate((interaction.drag->x - bar.x) / bar.width) * span / range.step;
    wanted = range.min + static_cast<int>(std::lround(steps)) * range.step;
  }
  const bool changed = wanted != value && adjusted(ui, value, std::clamp(wanted, range.min, range.max));
  const float share = views::saturate(static_cast<float>(value - range.min) / span);
  views::draw_progress(ui.canvas(), centred(bar, {bar.width, 6}), share);
  ui.canvas().circle(bar.at(share, 0.5F), 7 + 2 * interaction.glow, white);
  return changed;
}

bool slider(Ui& ui, const Rect& area, std::string_view text, std::string_view shown, int& value,
            const Range& range) {
  const Interaction interaction = plain_row(ui, text, area);
  Rect inside = inset(area, padding);
  const Rect bar = cut_right(inside, 0.3F * area.width, 20);
  if (ui.pass().compact && area.width < 480) {
    fitted_label(ui, inside.moved({0, -8}), text, {.size = 16, .color = palette::text});
    label(ui.canvas(), inside.moved({0, 10}), shown,
          bold_style(type_size::caption, Align::left, palette::accent));
    return slide(ui, interaction, bar, value, range);
  }
  cut_right(inside,
            label(ui.canvas(), inside, shown, bold_style(type_size::small, Align::right, palette::accent)));
  fitted_label(ui, inside, text);
  return slide(ui, interaction, bar, value, range);
}

bool tabs(Ui& ui, std::string_view id, const Rect& area, std::span<const std::string_view> names,
          int& index) {
  const Interaction interaction = plain_row(ui, id, area);
  const auto count = static_cast<int>(names.size());
  int wanted = interaction.focused ? (index + ui.take_step() + count) % count : index;
  // Down leads to the tab's first control, and not to whichever lies nearest.
  const std::vector<ControlLayout>& controls = ui.menu_state().controls;
  const auto own = std::ranges::find(controls, id, &ControlLayout::id);
  if (interaction.focused && controls.end() - own > 1 && ui.take(Command::down)) ui.focus(std::next(own)->id);
  for (int tab = 0; tab < count; ++tab) {
    const Rect cell = column(area.grown(-4), tab, count, 4);
    if (interaction.click &&
        Rect{cell.x - 4, interaction.click->y, cell.width + 8, 1}.contains(*interaction.click))
      wanted = tab;
    if (tab == index)
      ui.canvas().rounded(cell, 4, palette::accent.lighter(0.15F), palette::accent.darker(0.15F));
    fitted_label(ui, cell, names[tab],
                 bold_style(type_size::body, Align::centre, tab == index ? palette::night : palette::muted));
  }
  return adjusted(ui, index, wanted);
}

}  // namespace stackrun::widgets
