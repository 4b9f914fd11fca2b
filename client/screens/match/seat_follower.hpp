// Chooses the seat that the view follows: the window's first seat, or when spectating, a seat that is still
// playing.
#pragma once

#include "client/games/match_view.hpp"
#include "client/screens/screen.hpp"
#include "common/wire/replica.hpp"

namespace stackrun::screens {

/// Whether the seat is present and its game is not over.
bool is_playing(const wire::Replica& match, int seat);
/// The next playing seat in that direction; `from` if there is no other.
int next_playing(const wire::Replica& match, int from, int step);

class SeatFollower {
 public:
  /// The context and the match must outlive it.
  SeatFollower(ScreenContext& context, const wire::Replica& match, const std::vector<int>& own_seats);

  /// 0 in a match with no seats.
  int seat() const { return seat_; }
  /// While `watching`, it moves on a moment after its player is out.
  void update(bool watching);
  /// For somebody who watches. True if the event chose a player.
  bool handle(const Event& event, const games::MatchView& view);
  /// Says whom it follows for a while after each change, at the bottom of `area`.
  void draw(Canvas& canvas, const Rect& area);

 private:
  static constexpr float caption_time_s = 5;

  void follow(int seat);

  ScreenContext& context_;
  const wire::Replica& match_;
  int seat_ = 0;
  net::Time seen_playing_at_;
  float caption_left_s_ = caption_time_s;
};

}  // namespace stackrun::screens
