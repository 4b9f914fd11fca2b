#include "client/screens/match/match_input.hpp"

#include "client/games/game_traits.hpp"
#include "client/screens/match/seat_follower.hpp"
#include "common/tetris/events.hpp"

namespace stackrun::screens {
namespace {

Input aim_input(tetris::TargetStrategy strategy, int seat) {
  return {.key = Key::aim, .at = {static_cast<int>(strategy), seat}};
}

}  // namespace

std::vector<Group> own_groups(const session::MatchClient& match) {
  const wire::Replica& state = match.confirmed();
  std::vector<Group> groups;
  for (const int seat : match.own_seats()) {
    groups.push_back(
        games::traits_of(*state.setup.mode).key_group(state.worlds[state.setup.mode->world_of(seat)], seat));
  }
  return groups;
}

bool MatchInput::handle(const Event& event) {
  if (match().own_seats().empty()) return false;
  // A second finger does not take a crate from the first.
  const bool points = event.type == EventType::mouse_down ||
                      (event.type == EventType::touch_down && !room_.key_tracker.holds(0, Key::grab));
  if (points) {
    pointer_finger_ = event.finger;
    pointer_px_ = event.position_px;
    return click(event);
  }
  if ((event.type == EventType::mouse_move || event.type == EventType::touch_move) &&
      event.finger == pointer_finger_) {
    pointer_px_ = event.position_px;
    drag();
  }
  if (event.type != EventType::key_down) return false;
  const std::optional<SeatAction> pressed = find_seat_action(bindings_, own_groups(match()), event);
  if (pressed) press(event, *pressed);
  return pressed.has_value();
}

void MatchInput::press(const Event& event, const SeatAction& pressed) {
  if (!room_.key_tracker.press(event, pressed)) aim(pressed);
}

void MatchInput::press_held_keys(std::span<const Event> held_keys) {
  if (match().clock_ticks() >= 0) return;
  room_.key_tracker.release_all();
  for (const Event& press : held_keys) {
    if (const auto action = find_seat_action(bindings_, own_groups(match()), press))
      room_.key_tracker.press(press, *action);
  }
}

bool MatchInput::click(const Event& event) {
  if (event.button != platform::MouseButton::left) return false;
  if (const std::optional<Point> at = view_.level_point(event.position_px)) {
    sent_pointer_ = event.finger != 0 ? view_.crate_near(event.position_px).value_or(*at) : *at;
    grab_offset_ = sent_pointer_ - *at;
    room_.session().press(0, {.key = Key::pointer, .at = sent_pointer_});
    room_.key_tracker.press(event, 0, Key::grab);
    return true;
  }
  const std::optional<int> seat = view_.seat_at(event.position_px);
  if (!seat || seat == match().own_seats().front() || !match().confirmed().setup.mode->has_targeting)
    return false;
  room_.session().press(0, aim_input(tetris::TargetStrategy::by_hand, aimed_seat_ = *seat));
  return true;
}

void MatchInput::drag() {
  if (!room_.key_tracker.holds(0, Key::grab)) return;
  const std::optional<Point> at = view_.level_point(pointer_px_);
  if (!at || *at + grab_offset_ == sent_pointer_) return;
  room_.session().press(0, {.key = Key::pointer, .at = sent_pointer_ = *at + grab_offset_});
}

void MatchInput::aim(const SeatAction& pressed) {
  if (!match().confirmed().setup.mode->has_targeting) return;
  static_assert(static_cast<int>(Action::aim_next) - static_cast<int>(Action::aim_random) ==
                static_cast<int>(tetris::TargetStrategy::by_hand));
  const auto strategy = static_cast<tetris::TargetStrategy>(static_cast<int>(pressed.action) -
                                                            static_cast<int>(Action::aim_random));
  if (strategy == tetris::TargetStrategy::by_hand) {
    aimed_seat_ = next_playing(match().confirmed(), aimed_seat_, 1);
    if (aimed_seat_ == match().own_seats()[pressed.own_seat])
      aimed_seat_ = next_playing(match().confirmed(), aimed_seat_, 1);
  }
  room_.session().press(pressed.own_seat, aim_input(strategy, aimed_seat_));
}

}  // namespace stackrun::screens
