#include "client/widgets/text_field.hpp"

#include <utility>

#include "client/platform/utf8.hpp"
#include "client/widgets/controls.hpp"

namespace stackrun::widgets {
namespace {

using platform::EventType;

std::ptrdiff_t count_characters(std::string_view utf8) {
  std::ptrdiff_t count = 0;
  for (; !utf8.empty(); ++count) platform::take_character(utf8);
  return count;
}

std::size_t next_character(std::string_view utf8, std::size_t at) {
  std::string_view rest = utf8.substr(at);
  if (!rest.empty()) platform::take_character(rest);
  return utf8.size() - rest.size();
}

std::size_t previous_character(std::string_view utf8, std::size_t at) {
  std::size_t previous = 0;
  for (std::size_t next = 0; next < at; next = next_character(utf8, next)) previous = next;
  return previous;
}

/// Line ends and other control characters are left out, and so is what does not fit.
void insert(std::string& text, std::size_t& cursor, std::string_view typed, int max_characters) {
  for (auto characters_left = max_characters - count_characters(text);
       characters_left > 0 && !typed.empty();) {
    const char32_t character = platform::take_character(typed);
    if (character < ' ') continue;
    const std::string bytes = platform::to_utf8(character);
    text.insert(cursor, bytes);
    cursor += bytes.size();
    --characters_left;
  }
}

void erase(std::string& text, std::size_t& cursor, std::size_t other_end) {
  const auto [from, to] = std::pair<std::size_t, std::size_t>(std::minmax(cursor, other_end));
  text.erase(from, to - from);
  cursor = from;
}

void edit(Ui& ui, const TextField& field, std::string& text, std::size_t& cursor) {
  const platform::Event& event = *ui.pass().event;
  if (event.type == EventType::text) insert(text, cursor, event.text, field.max_characters);
  const std::string_view key = event.is_press() ? event.key : "";
  const bool pastes = (key == "V" && event.control && !event.alt) || (key == "Insert" && event.shift) ||
                      (event.type == EventType::mouse_down && event.button != platform::MouseButton::left);
  if (pastes) insert(text, cursor, ui.pass().clipboard(), field.max_characters);
  if (key == "Backspace") erase(text, cursor, event.control ? 0 : previous_character(text, cursor));
  if (key == "Delete") erase(text, cursor, next_character(text, cursor));
  if (key == "Home") cursor = 0;
  if (key == "End") cursor = text.size();
  // At either end, and always for a gamepad, the arrow moves the focus instead.
  if (key == "Left" && cursor > 0 && ui.take(Command::left)) cursor = previous_character(text, cursor);
  if (key == "Right" && cursor < text.size() && ui.take(Command::right))
    cursor = next_character(text, cursor);
}

std::string shown(const TextField& field, std::string_view text) {
  if (!field.secret) return std::string(text);
  std::string dots;
  for (auto count = count_characters(text); count > 0; --count) dots += "•";
  return dots;
}

void draw(Canvas& canvas, const Rect& area, const TextField& field, std::string_view text,
          std::optional<std::size_t> cursor, float glow) {
  canvas.rounded(area, views::control_radius, palette::night.alpha(0.75F));
  canvas.outline(area, views::control_radius, 1 + glow, mix(palette::edge, palette::accent, glow));
  Rect inside = inset(area, padding);
  if (field.labelled) {
    label(canvas, cut_left(inside, std::min(130.0F, 0.35F * area.width)), field.id,
          {.color = palette::muted});
  }
  if (text.empty()) label(canvas, inside.moved({4, 0}), field.placeholder, {.color = palette::faint});
  const TextStyle style{.color = palette::text};
  const float caret = cursor ? canvas.text_width(shown(field, text.substr(0, *cursor)), style) : 0;
  const Vec2 start = inside.at(0, 0.5F) - Vec2{std::max(0.0F, caret + 4 - inside.width), 0};
  const auto saved = canvas.save();
  canvas.clip(inside);
  canvas.text(shown(field, text), start, style);
  if (cursor) canvas.fill({start.x + caret, start.y - 11, 2, 22}, palette::accent);
}

}  // namespace

void append_text(TextEntry& entry, std::string_view typed) {
  std::size_t end = entry.text.size();
  insert(entry.text, end, typed, entry.field.max_characters);
}

void erase_last(TextEntry& entry) { entry.text.resize(previous_character(entry.text, entry.text.size())); }

void draw_text_entry(Canvas& canvas, const Rect& area, const TextEntry& entry) {
  TextField field = entry.field;
  field.labelled = false;
  draw(canvas, area, field, entry.text, entry.text.size(), 1);
}

bool text_field(Ui& ui, const Rect& area, const TextField& field, std::string& text) {
  const Interaction interaction = ui.add_control(field.id, area, true);
  MenuState& menu_state = ui.menu_state();
  const platform::Event* event = ui.pass().event;
  bool entered = interaction.activated && !interaction.click && event->pad == 0;
  if (interaction.activated && event->pad != 0) menu_state.keyboard_request = {field, text};
  if (interaction.focused) {
    if (auto keyboard_result = std::exchange(menu_state.keyboard_result, std::nullopt)) {
      text = *std::move(keyboard_result);
      menu_state.cursor = text.size();
      entered = true;
    }
    menu_state.cursor = std::min(menu_state.cursor, text.size());
    const std::size_t size_before = text.size();
    if (event != nullptr) edit(ui, field, text, menu_state.cursor);
    if (text.size() != size_before) ui.sound(audio::Effect::type);
  }
  draw(ui.canvas(), area, field, text, interaction.focused ? std::optional(menu_state.cursor) : std::nullopt,
       interaction.glow);
  return entered;
}

}  // namespace stackrun::widgets
