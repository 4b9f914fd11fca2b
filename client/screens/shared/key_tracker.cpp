#include "client/screens/shared/key_tracker.hpp"

#include <set>

#include "common/wire/protocol.hpp"

namespace stackrun::screens {
namespace {

using platform::EventType;
using settings::Action;
using settings::Group;

struct WorldKey {
  Action action;
  Key key;
};
constexpr auto world_keys = std::to_array<WorldKey>({
    {Action::shift_left, Key::left},
    {Action::shift_right, Key::right},
    {Action::soft_drop, Key::soft_drop},
    {Action::hard_drop, Key::hard_drop},
    {Action::turn_cw, Key::cw},
    {Action::turn_ccw, Key::ccw},
    {Action::turn_half, Key::half},
    {Action::hold, Key::hold},
    {Action::undo, Key::undo},
    {Action::run_left, Key::left},
    {Action::run_right, Key::right},
    {Action::look_up, Key::up},
    {Action::look_down, Key::down},
    {Action::jump, Key::jump},
    {Action::dash, Key::dash},
});

/// With more players than this, a view shows only one board or one runner at a size to play on.
constexpr int most_players_all_in_view = 16;

}  // namespace

int most_local_players(const modes::Mode& mode) {
  const bool shared = mode.clock == modes::Clock::room ||
                      (mode.min_players > 1 && mode.max_players <= most_players_all_in_view);
  return shared ? std::min(mode.max_players, wire::max_seats_per_connection) : 1;
}

std::optional<SeatAction> find_seat_action(const settings::Bindings& bindings, std::span<const Group> groups,
                                           const platform::Event& event) {
  const auto seats = static_cast<int>(groups.size());
  for (int seat = 0; seat < seats; ++seat) {
    if (seats > 1 && event.pad != 0 && event.pad != seats - seat) continue;
    if (const auto action = bindings.find(layout_of(seat, seats), groups[seat], event.key)) {
      return SeatAction{seat, *action};
    }
  }
  return std::nullopt;
}

bool KeyTracker::press(const platform::Event& event, const SeatAction& pressed) {
  const auto found = std::ranges::find(world_keys, pressed.action, &WorldKey::action);
  if (found != world_keys.end()) press(event, pressed.own_seat, found->key);
  return found != world_keys.end();
}

void KeyTracker::press(const platform::Event& event, int own_seat, Key key) {
  // With two keys bound to one rotation, pressing the second while the first is held rotates again.
  if (holds(own_seat, key) && !is_direction(key)) sink_(own_seat, {.key = key, .down = false});
  held_.push_back({event.key, event.pad, event.button, event.finger, own_seat, key});
  sink_(own_seat, {.key = key, .down = true});
}

void KeyTracker::observe(const platform::Event& event) {
  if (event.type == EventType::focus_lost) return release_all();
  if (event.type != EventType::key_up && event.type != EventType::mouse_up &&
      event.type != EventType::touch_up)
    return;
  release_if([&](const Held& held) {
    return held.name == event.key && held.pad == event.pad && held.button == event.button &&
           held.finger == event.finger;
  });
}

void KeyTracker::release(int finger, Action action) {
  const auto found = std::ranges::find(world_keys, action, &WorldKey::action);
  if (found == world_keys.end()) return;
  release_if([&](const Held& held) { return held.finger == finger && held.key == found->key; });
}

void KeyTracker::release_if(const std::function<bool(const Held&)>& matches) {
  for (auto held = held_.begin(); (held = std::find_if(held, held_.end(), matches)) != held_.end();) {
    const Held released = *held;
    held = held_.erase(held);
    if (!holds(released.own_seat, released.key))
      sink_(released.own_seat, {.key = released.key, .down = false});
  }
}

void KeyTracker::release_all() {
  std::set<int> seats;
  for (const Held& held : held_) seats.insert(held.own_seat);
  held_.clear();
  for (const int seat : seats) sink_(seat, {.key = Key::release_all});
}

bool KeyTracker::holds(int own_seat, Key key) const {
  return std::ranges::any_of(held_,
                             [&](const Held& held) { return held.own_seat == own_seat && held.key == key; });
}

}  // namespace stackrun::screens
