// What keys, the mouse and a finger on the game do to this window's seats during a match.
#pragma once

#include "client/games/match_view.hpp"
#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

/// The keys that each of this window's seats plays with now.
std::vector<Group> own_groups(const session::MatchClient& match);

class MatchInput {
 public:
  MatchInput(const settings::Bindings& bindings, RoomContext& room, const games::MatchView& view)
      : bindings_(bindings), room_(room), view_(view) {}

  /// False if the event is not for a seat.
  bool handle(const Event& event);
  void press(const Event& event, const SeatAction& pressed);
  /// During the countdown, passes on keys that went down while another screen had them, or under another
  /// role's bindings. The session decides which of them count when play begins.
  void press_held_keys(std::span<const Event> held_keys);
  /// A held crate follows the pointer, also when only the camera has moved.
  void drag();

 private:
  const session::MatchClient& match() const { return *room_.session().match(); }
  bool click(const Event& event);
  void aim(const SeatAction& pressed);

  const settings::Bindings& bindings_;
  RoomContext& room_;
  const games::MatchView& view_;
  Vec2 pointer_px_;
  int pointer_finger_ = 0;  ///< The finger that is the pointer, or 0 for the mouse.
  Point grab_offset_;       ///< From a finger to the crate that it came near.
  Point sent_pointer_;
  int aimed_seat_ = 0;
};

}  // namespace stackrun::screens
