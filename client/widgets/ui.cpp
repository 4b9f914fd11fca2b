#include "client/widgets/ui.hpp"

#include <limits>
#include <utility>

#include "client/views/animation.hpp"

namespace stackrun::widgets {
namespace {

using platform::EventType;

constexpr float wheel_notch = 48;
/// Space beside a list for the glow of its rows, and for its bar.
constexpr float list_margin = 10;
/// A finger also hits a control from the gap around it.
constexpr float finger_reach = gap;

Vec2 direction_of(Command command) {
  switch (command) {
    case Command::up: return {0, -1};
    case Command::down: return {0, 1};
    case Command::left: return {-1, 0};
    case Command::right: return {1, 0};
    default: return {};
  }
}

/// How far apart two rectangles are on each axis: zero where they overlap.
Vec2 separation(const Rect& a, const Rect& b) {
  return {std::max({0.0F, a.x - b.right(), b.x - a.right()}),
          std::max({0.0F, a.y - b.bottom(), b.y - a.bottom()})};
}

}  // namespace

const ControlLayout* MenuState::focused() const {
  const auto found = std::ranges::find(controls, focus, &ControlLayout::id);
  return found == controls.end() ? nullptr : &*found;
}

Ui::Ui(Canvas& canvas, audio::Audio& audio, MenuState& menu_state, MenuPass pass)
    : canvas_(canvas), audio_(audio), menu_state_(menu_state), pass_(std::move(pass)) {
  if (pass_.event != nullptr) pointer_ = canvas.from_window(pass_.event->position_px);
  if (pass_.command != Command::none) menu_state_.focus_from_mouse = false;
  pass_.event != nullptr&& pass_.event->finger != 0 ? follow_finger() : follow_pointer();
}

void Ui::point_at(const std::string& id) {
  focus(id);
  menu_state_.focus_from_mouse = true;
  menu_state_.scroll_to_focus = false;
}

void Ui::follow_finger() {
  by_finger_ = menu_state_.gesture.follow(*pass_.event, pointer_);
  if (!by_finger_) return;
  if (is(EventType::touch_down)) {
    menu_state_.held.clear();
    menu_state_.held_at = pointer_;
    float nearest = finger_reach;
    for (const ControlLayout& control : menu_state_.controls) {
      const float distance = length(separation(control.visible, {pointer_, {}}));
      if (control.visible.height <= 0 || distance >= nearest) continue;
      nearest = distance;
      menu_state_.held = control.id;
    }
  }
  const Gesture::Kind kind = menu_state_.gesture.kind();
  if (kind == Gesture::Kind::scroll) menu_state_.held.clear();
  if (!menu_state_.held.empty() && (kind == Gesture::Kind::drag || is(EventType::touch_up)))
    point_at(menu_state_.held);
}

void Ui::follow_pointer() {
  const bool pressed = is(EventType::mouse_down) && pass_.event->button == platform::MouseButton::left;
  const ControlLayout* focused = menu_state_.focused();
  // A slight mouse movement must not take the focus from somebody who is typing.
  const bool hovering =
      is(EventType::mouse_move) && menu_state_.held.empty() && (focused == nullptr || !focused->takes_text);
  if (!pressed && !hovering) return;
  for (const ControlLayout& control : menu_state_.controls) {
    if (!control.visible.contains(pointer_) || (hovering && control.takes_text)) continue;
    if (control.id != menu_state_.focus) sound(audio::Effect::focus);
    point_at(control.id);
    if (pressed) menu_state_.held = control.id;
    menu_state_.held_at = pointer_;
  }
}

void Ui::focus(std::string_view id) {
  if (menu_state_.focus == id) return;
  menu_state_.focus = id;
  menu_state_.cursor = std::string::npos;
  menu_state_.scroll_to_focus = true;
}

bool Ui::take(Command command) {
  if (pass_.command != command) return false;
  pass_.command = Command::none;
  return true;
}

bool Ui::clicked(const Rect& area) const {
  if (!by_finger_) return is(EventType::mouse_up) && area.contains(pointer_);
  const Rect visible = list_.id.empty() ? area : area.within(list_.area);
  return is(EventType::touch_up) && menu_state_.gesture.kind() == Gesture::Kind::tap && visible.height > 0 &&
         visible.grown(finger_reach).contains(menu_state_.held_at);
}

Interaction Ui::add_control(std::string_view id, const Rect& area, bool takes_text) {
  const Rect visible = list_.id.empty() ? area : area.within(list_.area);
  controls_.push_back({std::string(id), area, visible, list_.id, takes_text});
  Interaction interaction{.focused = pass_.on_top && menu_state_.focus == id};
  if (menu_state_.held == id) {
    if (is(EventType::mouse_down) || is(EventType::mouse_move)) interaction.drag = pointer_;
    if (clicked(visible)) interaction.click = pointer_;
    // Until a finger has lifted or gone sideways, it may yet scroll.
    if (by_finger_ && (interaction.click || menu_state_.gesture.kind() == Gesture::Kind::drag))
      interaction.drag = pointer_;
  }
  interaction.activated = interaction.click || (interaction.focused && take(Command::confirm));

  // The focus lights up at once, so that it is never late, and only fades slowly.
  const bool lit = interaction.focused || (pass_.on_top && menu_state_.held == id);
  if (lit) menu_state_.glows[std::string(id)] = 1;
  if (const auto glow = menu_state_.glows.find(id); glow != menu_state_.glows.end()) {
    if (!lit) glow->second *= 1 - views::smoothing_share(22, pass_.elapsed_s);
    interaction.glow = glow->second;
    if (interaction.glow < 0.02F) menu_state_.glows.erase(glow);
  }
  return interaction;
}

void Ui::list(std::string_view id, const Rect& area, const std::function<void(Rect& rows)>& draw) {
  float& scroll = menu_state_.scrolls[std::string(id)];
  if (is(EventType::wheel) && area.contains(pointer_)) scroll -= pass_.event->wheel * wheel_notch;
  if (is(EventType::touch_down) && inset(area, -list_margin).contains(pointer_))
    menu_state_.gesture.begin_on(id);
  const std::size_t first_control = controls_.size();
  Rect rows = area.moved({0, -scroll});
  {
    const auto saved = canvas_.save();
    canvas_.clip(inset(area.grown(3), -list_margin));
    list_ = {.id = std::string(id), .area = area};
    draw(rows);
    list_ = {};
  }
  const float height = rows.y + scroll - area.y - gap;
  for (const ControlLayout& control : std::span(controls_).subspan(first_control)) {
    if (control.id != menu_state_.focus || !menu_state_.scroll_to_focus) continue;
    // A part of the next row shows that there is more.
    const Rect wanted = control.area.grown(row_height / 2);
    scroll += std::max(0.0F, wanted.bottom() - area.bottom()) - std::max(0.0F, area.y - wanted.y);
    menu_state_.scroll_to_focus = false;
  }
  const float unclamped = scroll + menu_state_.gesture.take_scroll(id, pass_.elapsed_s);
  scroll = std::clamp(unclamped, 0.0F, std::max(0.0F, height - area.height));
  if (scroll != unclamped) menu_state_.gesture.stop(id);
  if (height <= area.height + 1) return;
  const float share = area.height / height;
  canvas_.rounded({area.right() + 5, area.y + scroll * share, 4, area.height * share}, 2,
                  views::palette::faint);
}

const ControlLayout* Ui::neighbour(const ControlLayout& from, Vec2 direction) const {
  const ControlLayout* best = nullptr;
  float least = std::numeric_limits<float>::max();
  for (const ControlLayout& control : controls_) {
    const bool same_list = !from.list.empty() && control.list == from.list;
    if (!same_list && control.visible.height < control.area.height / 2) continue;
    const Vec2 apart = separation(from.area, control.area);
    const float along = direction.x != 0 ? apart.x : apart.y;
    const float aside = direction.x != 0 ? apart.y : apart.x;
    const Vec2 towards = control.area.centre() - from.area.centre();
    if (along <= 0 || dot(towards, direction) <= 0 || (direction.y != 0 && aside > 0)) continue;
    // A list is walked to its end before it is left.
    const float cost = along + 4 * aside + 0.01F * length(towards) - (same_list && aside == 0 ? 1e4F : 0);
    if (cost >= least) continue;
    least = cost;
    best = &control;
  }
  return best;
}

void Ui::navigate() {
  const auto from = std::ranges::find(controls_, menu_state_.focus, &ControlLayout::id);
  const Command command = pass_.command;
  if (from == controls_.end() || command == Command::none) return;
  const ControlLayout* to =
      direction_of(command) == Vec2{} ? nullptr : neighbour(*from, direction_of(command));
  // With nothing above or below, the order of declaration leads on to the next column.
  const bool forwards = command == Command::next || command == Command::down;
  if (to == nullptr && (forwards || command == Command::previous || command == Command::up)) {
    const auto count = std::ssize(controls_);
    to = &controls_[(from - controls_.begin() + (forwards ? 1 : count - 1)) % count];
  }
  if (to == nullptr || to == &*from) return;
  focus(to->id);
  sound(audio::Effect::focus);
}

void Ui::recover_focus() {
  if (controls_.empty() || std::ranges::count(controls_, menu_state_.focus, &ControlLayout::id) > 0) return;
  const bool has_preferred = std::ranges::count(controls_, preferred_, &ControlLayout::id) > 0;
  focus(has_preferred ? preferred_ : controls_.front().id);
}

void Ui::finish() {
  navigate();
  recover_focus();
  if (is(EventType::mouse_up) || (by_finger_ && is(EventType::touch_up))) menu_state_.held.clear();
  menu_state_.controls = std::move(controls_);
}

}  // namespace stackrun::widgets
