// A world that this client plays in, run ahead of what the server has confirmed.
#pragma once

#include <memory>
#include <vector>

#include "common/bots/bot.hpp"
#include "common/session/cue_filter.hpp"
#include "common/session/own_seat.hpp"
#include "common/session/scene.hpp"

namespace stackrun::session {

class Prediction {
 public:
  struct Player {
    OwnSeat seat;
    int own_index = 0;               ///< Among all of this client's seats.
    std::unique_ptr<bots::Bot> bot;  ///< Null for a person.
  };

  /// Without `shown`, it keeps nothing that only a view needs.
  Prediction(const modes::World& confirmed, bool shown);

  std::vector<Player> players;

  /// Plays the unconfirmed input again on top of the server's newest state. `confirmed_cues` are those of
  /// the ticks that it has confirmed since the last call.
  void rebase(const modes::World& confirmed, const Cues& confirmed_cues, int runners, Stats& stats);
  /// Plays the ticks before `clock`, unless that is too far ahead of the server.
  void advance(Tick clock, bool paused, Stats& stats);
  void press(Player& player, const Input& input) const;

  const modes::World& world() const { return predicted_; }
  /// What to draw in this frame, which includes input that no tick has played yet.
  ShownWorld show(double clock_ticks, float seconds_passed);
  Cues take_cues() { return std::exchange(new_cues_, {}); }

 private:
  void play_tick(modes::World& world);
  void admit(const Cues& cues);
  void measure_correction(const modes::World& before, int runners, Stats& stats);
  bool may_step() const;

  modes::World predicted_;
  modes::World scratch_;  ///< The old prediction during a rebase, and the provisional step in `show`.
  Tick confirmed_tick_;
  Tick clock_;  ///< As of the last `advance`.
  bool shown_;
  bool running_ = false;
  CueFilter filter_;
  Cues cues_;
  Cues new_cues_;
  std::vector<Input> bot_inputs_;
  std::vector<Offset> offsets_;
};

}  // namespace stackrun::session
