// A room's run of matches: starting each, ticking it, scoring the series and storing the result.
#pragma once

#include "server/rooms/game_choice.hpp"
#include "server/rooms/live_match.hpp"
#include "server/rooms/tick_clock.hpp"

namespace stackrun::rooms {

class Stage {
 public:
  /// How its matches are stored: see PlayedMatch.
  struct Terms {
    bool ranked = false;
    bool unlisted = false;
  };

  /// `phase` gives the offset of the tick grid for a match that starts now.
  Stage(Roster& roster, const Services& services, std::function<net::Time()> phase, Terms terms);

  /// One sentence on why these members cannot play this game, or nothing.
  std::string obstacle(const GameChoice& game) const;
  void start_series(const GameChoice& game, net::Time now);
  /// Ends any match with no result, and its series.
  void stop();
  void set_paused(bool paused, net::Time now);

  /// Plays the ticks that are due, and starts the next round when it is time. Gives true if the series ended.
  bool run(const GameChoice& game, net::Time now);
  net::Time deadline(net::Time now) const;

  /// The latest match, which stays after its end so that whoever resumes still gets the results.
  LiveMatch* match() { return match_.get(); }
  bool in_match() const { return match_ && !match_->ended(); }
  bool ticking() const { return in_match() && !match_->paused(); }
  bool has_played() const { return matches_started_ > 0; }
  bool in_series() const { return in_match() || next_round_at_ != net::never; }

 private:
  void start_round(const GameChoice& game, net::Time now);
  void finish_round(net::Time now);
  void end_match(const std::optional<pb::Results>& results);
  void pass_on_receipts();

  std::unique_ptr<LiveMatch> match_;
  TickClock clock_;
  net::Time next_round_at_ = net::never;
  std::vector<std::future<pb::Receipt>> receipts_;
  Roster& roster_;
  const Services& services_;
  std::function<net::Time()> phase_;
  Terms terms_;
  std::uint32_t matches_started_ = 0;
  int round_ = 0;
};

}  // namespace stackrun::rooms
