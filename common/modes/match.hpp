// One match: its worlds and its referee, with no clock and no network.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "common/modes/referee.hpp"

namespace stackrun::modes {

/// Is told everything that a match does to its worlds, in order.
class MatchObserver {
 public:
  virtual ~MatchObserver() = default;
  virtual void applied(int world, const Event& event) = 0;
  virtual void applied(int world, const Input& input) = 0;
  virtual void stepped(int world) = 0;
};

/// The caller decides when each world advances and when it gets its events. Rooms do that by the two
/// clocks; `play_tick` does it with no lag at all. A copy plays on independently.
class Match {
 public:
  Match(const Setup& setup, std::uint64_t seed);

  const MatchState& state() const { return state_; }
  const Setup& setup() const { return state_.setup; }
  const World& world(int index) const { return state_.worlds[index]; }
  bool finished() const { return state_.finished; }

  void set_observer(MatchObserver* observer) { observer_ = observer; }

  /// Seats a player in a running match, which must have a free seat. A world of their own begins at `start`.
  int join(Seat seat, Tick start);
  void leave(int seat);

  /// Whether a world is still stepped: it is not over, and its player has not left.
  bool in_play(int world) const;
  void apply(int world, const Event& event);
  void apply(int world, const Input& input);
  void step(int world);
  /// Advances the room's clock by one tick, and judges.
  void end_tick();
  void judge();
  /// Hands over what the referee has sent since the last call.
  std::vector<PendingEvent> take_events() { return std::exchange(state_.outbox, {}); }

  struct SeatInput {
    int seat = 0;
    Input input;  ///< Its `player` is set from the seat.
  };
  /// Plays one whole tick of every world: waiting events, then `inputs`, then the step.
  void play_tick(std::span<const SeatInput> inputs = {});

 private:
  int free_seat() const;
  void deliver_events();
  void report_cues(int world);

  MatchState state_;
  OwnedReferee referee_;
  MatchObserver* observer_ = nullptr;
  Cues cues_;
};

}  // namespace stackrun::modes
