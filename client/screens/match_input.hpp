// What keys and the mouse do to this window's seats during a match.
#pragma once

#include "client/screens/stay.hpp"
#include "client/views/match_view.hpp"

namespace stackrun::screens {

/// The keys that each of this window's seats plays with now.
std::vector<Group> own_groups(const session::MatchClient& match);

class MatchInput {
 public:
  MatchInput(const settings::Bindings& bindings, Stay& stay, const views::MatchView& view)
      : bindings_(bindings), stay_(stay), view_(view) {}

  /// False if the event is not for a seat.
  bool handle(const Event& event);
  /// A held crate follows the pointer, also when only the camera has moved.
  void drag();

 private:
  const session::MatchClient& match() const { return *stay_.session().match(); }
  bool click(const Event& event);
  void aim(const SeatAction& pressed);

  const settings::Bindings& bindings_;
  Stay& stay_;
  const views::MatchView& view_;
  Vec2 pointer_px_;
  Point sent_pointer_;
  int aimed_seat_ = 0;
};

}  // namespace stackrun::screens
