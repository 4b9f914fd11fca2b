// One seat's checked input, and the events offered to it, until their ticks come.
#pragma once

#include <optional>
#include <vector>

#include "common/modes/match.hpp"
#include "proto/wire.pb.h"
#include "server/rooms/token_bucket.hpp"

namespace stackrun::rooms {

class InputQueue {
 public:
  /// `now` is always the room's next tick. A thin seat follows the room's clock.
  InputQueue(int world, int player, modes::Clock clock, Tick now, bool thin);

  /// Both throw ProtocolError for input that is out of order, far in the future or too much.
  void receive(const pb::InputBatch& batch, Tick now, net::Time time);
  void receive(const Input& input, Tick now, net::Time time);

  /// Holds an event until its player acknowledges it or the lag allowance has passed, on the room's clock or
  /// on the world's. So lagging and withholding acknowledgements do not add up. Gives the event's number.
  std::uint32_t offer(const Event& event, Tick now, Tick world_tick);
  /// Events whose time has run out on the room's clock count from the world's next tick.
  void expire_offers(Tick now, Tick world_tick);

  struct Applied {
    bool input = false;
    bool late = false;  ///< Some of it applied later than its player predicted.
  };
  /// Applies everything that is due at the world's present tick.
  Applied apply_due(modes::Match& match);

  /// Releases the player's keys, and drops their input until they have seen that. Gives false if it is
  /// already so.
  bool release_keys(modes::Match& match);

  /// For a client that knows nothing of the input so far, and whose marks begin at `now`.
  void start_afresh(modes::Match& match, Tick now);

  std::optional<Tick> next_input() const {
    return inputs_.empty() ? std::nullopt : std::optional(inputs_.front().due);
  }
  /// A key of the player's has gone down in the world.
  bool has_pressed() const { return has_pressed_; }
  bool thin() const { return thin_; }
  /// The player has sent all input for the ticks before this one.
  Tick mark() const { return mark_; }
  Tick last_heard() const { return last_heard_; }
  std::optional<pb::Timing> take_timing(Tick now);
  void describe(pb::Snapshot::OwnSeat& message) const;

 private:
  struct TimedInput {
    Tick due;
    bool late;
    Input input;
  };
  struct WaitingEvent {
    Tick due;      ///< On the world's clock.
    Tick expires;  ///< On the room's.
    Event event;
  };

  void charge(Key key, net::Time time);
  void enqueue(Input input, Tick tick, Tick now);
  void acknowledge(const pb::InputBatch::Acknowledgement& acknowledgement);

  int world_;
  int player_;
  bool shared_;
  bool thin_;
  std::vector<TimedInput> inputs_;
  std::vector<WaitingEvent> events_;
  std::uint32_t events_applied_ = 0;
  std::uint32_t inputs_received_ = 0;
  std::uint32_t epoch_ = 0;
  bool keys_released_ = false;
  bool has_pressed_ = false;
  Tick mark_;
  Tick last_heard_;
  TokenBucket rate_limit_;

  struct Arrival {
    Tick mark;
    int ticks_early = 0;
  };
  std::optional<Arrival> least_early_;
  Tick next_report_;
  int reports_ = 0;
};

}  // namespace stackrun::rooms
