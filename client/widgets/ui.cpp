#include "client/widgets/ui.hpp"

#include <limits>
#include <utility>

#include "client/views/motion.hpp"

namespace stackrun::widgets {
namespace {

using platform::EventType;

constexpr float wheel_notch = 48;
/// Room beside a list for the glow of its rows, and for its bar.
constexpr float list_margin = 10;

Vec2 way_of(Command command) {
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

const Place* Memory::focused() const {
  const auto found = std::ranges::find(places, focus, &Place::id);
  return found == places.end() ? nullptr : &*found;
}

Ui::Ui(Canvas& canvas, audio::Audio& audio, Memory& memory, Pass pass)
    : canvas_(canvas), audio_(audio), memory_(memory), pass_(std::move(pass)) {
  if (pass_.event != nullptr) pointer_ = canvas.from_window(pass_.event->position_px);
  if (pass_.command != Command::none) memory_.pointing = false;
  follow_pointer();
}

void Ui::follow_pointer() {
  const bool pressed = is(EventType::mouse_down) && pass_.event->button == platform::MouseButton::left;
  const Place* focused = memory_.focused();
  // A nudged mouse must not take the focus from somebody who is typing.
  const bool hovering =
      is(EventType::mouse_move) && memory_.held.empty() && (focused == nullptr || !focused->takes_text);
  if (!pressed && !hovering) return;
  for (const Place& place : memory_.places) {
    if (!place.visible.contains(pointer_) || (hovering && place.takes_text)) continue;
    if (place.id != memory_.focus) sound(audio::Effect::focus);
    focus(place.id);
    memory_.pointing = true;
    memory_.wants_focus_shown = false;
    if (pressed) memory_.held = place.id;
    memory_.held_at = pointer_;
  }
}

void Ui::focus(std::string_view id) {
  if (memory_.focus == id) return;
  memory_.focus = id;
  memory_.cursor = std::string::npos;
  memory_.wants_focus_shown = true;
}

bool Ui::take(Command command) {
  if (pass_.command != command) return false;
  pass_.command = Command::none;
  return true;
}

bool Ui::clicked(const Rect& area) const { return is(EventType::mouse_up) && area.contains(pointer_); }

Touch Ui::touch(std::string_view id, const Rect& area, bool takes_text) {
  const Rect visible = list_.id.empty() ? area : area.within(list_.area);
  places_.push_back({std::string(id), area, visible, list_.id, takes_text});
  Touch touch{.focused = pass_.on_top && memory_.focus == id};
  if (memory_.held == id) {
    if (is(EventType::mouse_down) || is(EventType::mouse_move)) touch.drag = pointer_;
    if (clicked(visible)) touch.click = pointer_;
  }
  touch.activated = touch.click || (touch.focused && take(Command::confirm));

  // The focus lights up at once, so that it is never late, and only fades slowly.
  if (touch.focused) memory_.glows[std::string(id)] = 1;
  if (const auto glow = memory_.glows.find(id); glow != memory_.glows.end()) {
    if (!touch.focused) glow->second *= 1 - views::chase(22, pass_.elapsed_s);
    touch.glow = glow->second;
    if (touch.glow < 0.02F) memory_.glows.erase(glow);
  }
  return touch;
}

void Ui::list(std::string_view id, const Rect& area, const std::function<void(Rect& rows)>& draw) {
  float& scroll = memory_.scrolls[std::string(id)];
  if (is(EventType::wheel) && area.contains(pointer_)) scroll -= pass_.event->wheel * wheel_notch;
  const std::size_t first_place = places_.size();
  Rect rows = area.moved({0, -scroll});
  {
    const auto saved = canvas_.save();
    canvas_.clip(inset(area.grown(3), -list_margin));
    list_ = {.id = std::string(id), .area = area};
    draw(rows);
    list_ = {};
  }
  const float height = rows.y + scroll - area.y - gap;
  for (const Place& place : std::span(places_).subspan(first_place)) {
    if (place.id != memory_.focus || !memory_.wants_focus_shown) continue;
    // A part of the next row shows that there is more.
    const Rect wanted = place.area.grown(row_height / 2);
    scroll += std::max(0.0F, wanted.bottom() - area.bottom()) - std::max(0.0F, area.y - wanted.y);
    memory_.wants_focus_shown = false;
  }
  scroll = std::clamp(scroll, 0.0F, std::max(0.0F, height - area.height));
  if (height <= area.height + 1) return;
  const float share = area.height / height;
  canvas_.rounded({area.right() + 5, area.y + scroll * share, 4, area.height * share}, 2,
                  views::palette::faint);
}

const Place* Ui::neighbour(const Place& from, Vec2 way) const {
  const Place* best = nullptr;
  float least = std::numeric_limits<float>::max();
  for (const Place& place : places_) {
    const bool same_list = !from.list.empty() && place.list == from.list;
    if (!same_list && place.visible.height < place.area.height / 2) continue;
    const Vec2 apart = separation(from.area, place.area);
    const float along = way.x != 0 ? apart.x : apart.y;
    const float aside = way.x != 0 ? apart.y : apart.x;
    const Vec2 towards = place.area.centre() - from.area.centre();
    if (along <= 0 || dot(towards, way) <= 0 || (way.y != 0 && aside > 0)) continue;
    // A list is walked to its end before it is left.
    const float cost = along + 4 * aside + 0.01F * length(towards) - (same_list && aside == 0 ? 1e4F : 0);
    if (cost >= least) continue;
    least = cost;
    best = &place;
  }
  return best;
}

void Ui::navigate() {
  const auto from = std::ranges::find(places_, memory_.focus, &Place::id);
  const Command command = pass_.command;
  if (from == places_.end() || command == Command::none) return;
  const Place* to = way_of(command) == Vec2{} ? nullptr : neighbour(*from, way_of(command));
  // With nothing above or below, the order of declaration leads on to the next column.
  const bool forwards = command == Command::next || command == Command::down;
  if (to == nullptr && (forwards || command == Command::previous || command == Command::up)) {
    const auto count = std::ssize(places_);
    to = &places_[(from - places_.begin() + (forwards ? 1 : count - 1)) % count];
  }
  if (to == nullptr || to == &*from) return;
  focus(to->id);
  sound(audio::Effect::focus);
}

void Ui::recover_focus() {
  if (places_.empty() || std::ranges::count(places_, memory_.focus, &Place::id) > 0) return;
  const bool has_preferred = std::ranges::count(places_, preferred_, &Place::id) > 0;
  focus(has_preferred ? preferred_ : places_.front().id);
}

void Ui::finish() {
  navigate();
  recover_focus();
  if (is(EventType::mouse_up)) memory_.held.clear();
  memory_.places = std::move(places_);
}

}  // namespace stackrun::widgets
