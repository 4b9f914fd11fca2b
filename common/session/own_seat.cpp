#include "common/session/own_seat.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/update.hpp"

namespace stackrun::session {
namespace {

struct BatchInterval {
  int busy_ticks;   ///< The time between batches that have input.
  int quiet_ticks;  ///< The time between empty ones.
};
constexpr BatchInterval shared_world_interval{1, 20};
/// Nobody waits for a one-player world, and the server passes it on at most 20 times a second.
constexpr BatchInterval own_world_interval{3, 6};
/// Enough marks for the server to see the link's jitter, so that the clock is right before play begins.
constexpr BatchInterval countdown_interval{3, 3};

constexpr std::size_t max_waiting_events = 4096;

}  // namespace

void OwnSeat::press(Input input, Tick now) {
  input.player = static_cast<std::uint8_t>(player_);
  input = input.canonical();
  if (!is_valid_point(input.at)) return;
  // A rollback can end the predicted world before a mark that has already been sent.
  now = std::max(now, last_mark_.value_or(now));
  held_.apply(input, now);
  if (input.key == Key::release_all) {
    if (std::exchange(down_in_world_, 0) == 0) return;
  } else if (is_button(input.key)) {
    if (((down_in_world_ & mask_of(input.key)) != 0) == input.down) return;
    down_in_world_ ^= mask_of(input.key);
  }
  const bool moves_again = input.key == Key::pointer && !inputs_.empty() && inputs_.back().tick == now &&
                           inputs_.back().value.key == Key::pointer;
  if (moves_again) inputs_.pop_back();
  inputs_.push_back({now, input});
}

void OwnSeat::resync_keys(Tick now) {
  if (std::exchange(started_, true)) {
    for (const Input& input : held_.inputs_to_resync(down_in_world_)) press(input, now);
    return;
  }
  for (const Input& input : held_.inputs_at_start(now)) press(input, now);
  // A key that was only reported is down in the world too, so its release must be sent.
  down_in_world_ = held_.mask();
}

void OwnSeat::receive(const pb::Offer& offer, Tick now) {
  if (offer.number() != events_confirmed_ + events_.size() || events_.size() >= max_waiting_events) {
    throw wire::ProtocolError("Events came out of order.");
  }
  events_.push_back({now, wire::decode(offer.event())});
}

void OwnSeat::confirm(const Input& input, Tick tick, Stats& stats) {
  if (input == wire::forced_release(player_)) {
    ++stats.silences;
    return begin_epoch(epoch_ + 1);
  }
  if (inputs_sent_ == 0) throw wire::ProtocolError("The server applied input that was never sent.");
  ++stats.inputs;
  if (inputs_.front().tick < tick) ++stats.late_inputs;
  forget_inputs(1);
}

void OwnSeat::confirm_event() { forget_events(1); }

void OwnSeat::forget_inputs(std::size_t count) {
  inputs_confirmed_ += count;
  count = std::min(count, inputs_sent_);
  inputs_.erase(inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(count));
  inputs_sent_ -= count;
}

void OwnSeat::forget_events(std::size_t count) {
  events_confirmed_ += count;
  count = std::min(count, events_.size());
  events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(count));
  events_acknowledged_ -= std::min(count, events_acknowledged_);
}

void OwnSeat::begin_epoch(std::uint32_t epoch) {
  epoch_ = epoch;
  inputs_.clear();
  inputs_sent_ = inputs_confirmed_ = 0;
  down_in_world_ = 0;
}

void OwnSeat::catch_up(const pb::Snapshot::OwnSeat& server, bool reconnected, Tick now) {
  if (server.epoch() != epoch_) begin_epoch(server.epoch());
  forget_inputs(server.inputs_applied() - inputs_confirmed_);
  if (reconnected) {
    inputs_sent_ = std::min<std::size_t>(inputs_sent_, server.inputs_received() - server.inputs_applied());
    events_acknowledged_ = 0;
    resend_ = true;
  }
  forget_events(server.events_applied() - events_confirmed_);
  if (server.events_waiting().size() > static_cast<int>(max_waiting_events)) {
    throw wire::ProtocolError("Too many events are waiting.");
  }
  for (auto index = static_cast<int>(events_.size()); index < server.events_waiting_size(); ++index) {
    events_.push_back({now, wire::decode(server.events_waiting(index))});
  }
}

void OwnSeat::play(modes::World& world, bool overdue, Cues& cues) const {
  const Tick tick = world.tick();
  const auto play_due = [&](const auto& queue) {
    for (const auto& [due, value] : queue) {
      if (due > tick) break;
      if (due == tick || overdue) world.apply(value, cues);
    }
  };
  play_due(events_);
  play_due(inputs_);
}

std::optional<pb::InputBatch> OwnSeat::take_batch(Tick mark, modes::Clock clock, bool last) {
  const auto has_input = [&] { return inputs_sent_ < inputs_.size() && inputs_[inputs_sent_].tick < mark; };
  mark = std::max(mark, last_mark_.value_or(mark));
  if (!std::exchange(resend_, false) && last_mark_) {
    const BatchInterval in_play = clock == modes::Clock::room ? shared_world_interval : own_world_interval;
    const BatchInterval interval = *last_mark_ < Tick{} ? countdown_interval : in_play;
    const int wait_ticks = last ? 1 : has_input() ? interval.busy_ticks : interval.quiet_ticks;
    if (mark - *last_mark_ < wait_ticks) return std::nullopt;
  }
  last_mark_ = mark;

  pb::InputBatch batch;
  batch.set_mark(mark.count);
  batch.set_epoch(epoch_);
  for (; has_input(); ++inputs_sent_) {
    pb::Input& input = *batch.add_inputs() = wire::encode(inputs_[inputs_sent_].value);
    input.set_ticks_ago(mark - 1 - inputs_[inputs_sent_].tick);
  }
  for (; events_acknowledged_ < events_.size(); ++events_acknowledged_) {
    pb::InputBatch::Acknowledgement& acknowledgement = *batch.add_acknowledgements();
    acknowledgement.set_event(events_confirmed_ + events_acknowledged_);
    acknowledgement.set_tick(events_[events_acknowledged_].tick.count);
  }
  return batch;
}

}  // namespace stackrun::session
