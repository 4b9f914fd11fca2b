// One seat that this client plays: its inputs and events that the server has not yet confirmed.
#pragma once

#include <deque>
#include <optional>

#include "common/core/held_keys.hpp"
#include "common/modes/mode.hpp"
#include "common/session/stats.hpp"
#include "proto/wire.pb.h"

namespace stackrun::session {

/// `now` is always the tick that the predicted world plays next.
class OwnSeat {
 public:
  OwnSeat(int seat, int player, HeldKeys held) : seat_(seat), player_(player), held_(std::move(held)) {}

  int seat() const { return seat_; }
  int player() const { return player_; }

  void press(Input input, Tick now);
  /// For a key that changes while the world is not running. `resync_keys` later tells the world.
  void note(const Input& input, Tick clock) { held_.apply(input, clock); }
  /// Tells the world which keys are down: at its start, and after a pause or a forced release.
  void resync_keys(Tick now);
  void receive(const pb::Offer& offer, Tick now);

  /// The server's stream shows one of this seat's inputs, applied at `tick`, or its oldest event.
  void confirm(const Input& input, Tick tick, Stats& stats);
  void confirm_event();
  /// After a snapshot. If the connection is new, what the server never got is sent again.
  void catch_up(const pb::Snapshot::OwnSeat& server, bool reconnected, Tick now);

  /// Applies what belongs to the world's present tick, and with `overdue` also all that is older.
  void play(modes::World& world, bool overdue, Cues& cues) const;

  /// What should be sent now that all ticks before `mark` have been played, if anything.
  std::optional<pb::InputBatch> take_batch(Tick mark, modes::Clock clock, bool last);

 private:
  template <class T>
  struct Timed {
    Tick tick;
    T value;
  };

  void forget_inputs(std::size_t count);
  void forget_events(std::size_t count);
  void begin_epoch(std::uint32_t epoch);

  int seat_;
  int player_;
  HeldKeys held_;
  KeyMask down_in_world_ = 0;  ///< By the inputs that the world has been given.
  bool started_ = false;
  std::deque<Timed<Input>> inputs_;
  std::deque<Timed<Event>> events_;
  std::size_t inputs_sent_ = 0;  ///< Of those in `inputs_`.
  std::size_t events_acknowledged_ = 0;
  std::uint32_t inputs_confirmed_ = 0;  ///< In this epoch.
  std::uint32_t events_confirmed_ = 0;
  std::uint32_t epoch_ = 0;
  std::optional<Tick> last_mark_;
  bool resend_ = false;
};

}  // namespace stackrun::session
