// Plays a room's series: starts each round, ticks it, and hands the results to storage.
#pragma once

#include "server/rooms/live_match.hpp"
#include "server/rooms/room_spec.hpp"
#include "server/rooms/tick_clock.hpp"

namespace stackrun::rooms {

class SeriesRunner {
 public:
  /// `phase` gives the offset of the tick grid for a match that starts now.
  SeriesRunner(Roster& roster, const RoomSpec& spec, const Services& services,
               std::function<net::Time()> phase);

  /// One sentence on why those who are connected cannot play the game, or nothing.
  std::string obstacle() const;
  /// Whoever has a reserved seat and is not there forfeits. If that leaves an obstacle, the series finishes
  /// at once, with no round played.
  void start(net::Time now);
  /// Ends any series. Its match has no result, unless the input that has arrived finishes it.
  void stop();
  void set_paused(bool paused, net::Time now);
  /// Seats the member in the running match.
  void join(Member& member);
  void leave(const Member& member);

  /// Plays the ticks that are due, and starts the next round when it is time. Gives true if the series' score
  /// or its state changed.
  bool run(net::Time now);
  net::Time deadline(net::Time now) const;

  /// The running or latest series.
  const Series& series() const { return series_; }
  /// The latest match, which stays after its end so that whoever resumes still gets the results.
  LiveMatch* match() { return match_.get(); }
  bool in_match() const { return match_ && !match_->ended(); }
  bool ticking() const { return in_match() && !match_->paused(); }
  /// Whether the running series may have more rounds than one.
  bool has_rounds() const;
  bool has_started() const { return series_.mode != nullptr; }
  bool in_series() const { return in_match() || next_round_at_ != net::never; }
  /// For somebody who comes back after the last match has been saved.
  void resend_receipt(Peer& peer) const;

 private:
  bool plays(const Member& member) const;
  void forfeit_no_shows();
  void start_round(net::Time now);
  void note_seats(const Member& member);
  void finish_round();
  void after_tick(net::Time now);
  void note_presses();
  void store_progress();
  void store_match(const std::optional<pb::Results>& results);
  bool awaits_resume() const;
  void end_for_lack_of_players();
  void end_series();
  void send_receipts();

  std::unique_ptr<LiveMatch> match_;
  TickClock clock_;
  net::Time next_round_at_ = net::never;
  std::vector<std::future<pb::Receipt>> receipts_;
  std::optional<pb::ServerMessage> sent_receipt_;  ///< Of the last match.

  Roster& roster_;
  const RoomSpec& spec_;
  const Services& services_;
  std::function<net::Time()> phase_;
  Series series_;
  SharePtr payer_;  ///< Of the latest round.
  std::uint32_t matches_started_ = 0;
};

}  // namespace stackrun::rooms
