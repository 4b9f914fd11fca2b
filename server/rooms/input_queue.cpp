#include "server/rooms/input_queue.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/replica.hpp"
#include "common/wire/update.hpp"

namespace stackrun::rooms {
namespace {

using wire::ProtocolError;

/// Input up to this far ahead waits for the room. An honest client is never further than it may predict.
constexpr int max_early_ticks = 2 * wire::max_prediction_ticks;
/// A pointer that moves every tick and the fastest fingers, with room for a stall's backlog.
constexpr TokenBucket input_rate_limit{180, 720};
/// These take ten times the bytes of a key, and only a shared world has a use for many.
constexpr int own_world_point_cost = 10;

/// A client's clock settles on the first few reports, during the countdown.
constexpr int quick_reports = 6;
constexpr int quick_report_ticks = 20;

}  // namespace

InputQueue::InputQueue(int world, int player, modes::Clock clock, Tick now, bool thin)
    : world_(world),
      player_(player),
      shared_(clock == modes::Clock::room),
      thin_(thin),
      mark_(now),
      last_heard_(now),
      rate_limit_(input_rate_limit),
      next_report_(now) {}

void InputQueue::receive(const pb::InputBatch& batch, Tick now, net::Time time) {
  const Tick mark = wire::decode_tick(batch.mark());
  if (thin_ || mark < mark_ || batch.epoch() > epoch_) throw ProtocolError("Input came out of order.");
  if (mark - now > max_early_ticks) throw ProtocolError("Input is stamped too far in the future.");

  for (const pb::Input& input : batch.inputs()) charge(static_cast<Key>(input.key()), time);
  for (const auto& acknowledgement : batch.acknowledgements()) acknowledge(acknowledgement);
  if (batch.epoch() == epoch_) {
    keys_released_ = false;
    auto most_ticks_ago = static_cast<std::int64_t>(mark - mark_) - 1;
    for (const pb::Input& input : batch.inputs()) {
      if (input.ticks_ago() > most_ticks_ago) throw ProtocolError("Input came out of order.");
      most_ticks_ago = input.ticks_ago();
      enqueue(wire::decode(input), mark - 1 - static_cast<int>(input.ticks_ago()), now);
    }
  }
  mark_ = mark;
  last_heard_ = now;
  const int ticks_early = mark - 1 - now;
  if (!least_early_ || ticks_early < least_early_->ticks_early) least_early_ = {mark, ticks_early};
}

void InputQueue::receive(const Input& input, Tick now, net::Time time) {
  if (!thin_) throw ProtocolError("Only a thin client may send a Press.");
  charge(input.key, time);
  enqueue(input, now, now);
}

void InputQueue::charge(Key key, net::Time time) {
  const int cost = carries_point(key) && !shared_ && !thin_ ? own_world_point_cost : 1;
  if (!rate_limit_.take(time, cost)) throw ProtocolError("Too much input was sent too quickly.");
}

void InputQueue::enqueue(Input input, Tick tick, Tick now) {
  input.player = static_cast<std::uint8_t>(player_);
  // A shared world may not have played the room's last few ticks yet, but they are past all the same.
  const bool late = shared_ && tick < now;
  inputs_.push_back({late ? now : tick, late, input});
  ++inputs_received_;
}

void InputQueue::acknowledge(const pb::InputBatch::Acknowledgement& acknowledgement) {
  if (acknowledgement.event() < events_applied_) return;
  const std::size_t index = acknowledgement.event() - events_applied_;
  if (index >= events_.size()) throw ProtocolError("An event was acknowledged that was never sent.");
  events_[index].due = std::min(events_[index].due, wire::decode_tick(acknowledgement.tick()));
}

std::uint32_t InputQueue::offer(const Event& event, Tick now, Tick world_tick) {
  const int wait_ticks = thin_ ? 0 : wire::lag_allowance_ticks;
  events_.push_back({world_tick + wait_ticks, now + wait_ticks, event});
  return events_applied_ + events_.size() - 1;
}

void InputQueue::expire_offers(Tick now, Tick world_tick) {
  for (WaitingEvent& waiting : events_) {
    if (waiting.expires <= now) waiting.due = std::min(waiting.due, world_tick);
  }
}

InputQueue::Applied InputQueue::apply_due(modes::Match& match) {
  if (events_.empty() && inputs_.empty()) return {};
  const Tick tick = match.world(world_).tick();

  auto event = events_.begin();
  for (; event != events_.end() && event->due <= tick; ++event, ++events_applied_) {
    match.apply(world_, event->event);
  }
  events_.erase(events_.begin(), event);

  Applied applied;
  auto input = inputs_.begin();
  for (; input != inputs_.end() && input->due <= tick; ++input) {
    match.apply(world_, input->input);
    has_pressed_ = has_pressed_ || input->input.down;
    applied = {.input = true, .late = applied.late || input->late};
  }
  inputs_.erase(inputs_.begin(), input);
  return applied;
}

bool InputQueue::release_keys(modes::Match& match) {
  if (std::exchange(keys_released_, true)) return false;
  ++epoch_;
  inputs_.clear();
  inputs_received_ = 0;
  match.apply(world_, wire::forced_release(player_));
  return true;
}

void InputQueue::start_afresh(modes::Match& match, Tick now) {
  release_keys(match);
  mark_ = std::min(mark_, now);
}

std::optional<pb::Timing> InputQueue::take_timing(Tick now) {
  if (!least_early_ || now < next_report_) return std::nullopt;
  next_report_ = now + (++reports_ < quick_reports ? quick_report_ticks : ticks_per_second);
  pb::Timing timing;
  timing.set_mark(least_early_->mark.count);
  timing.set_ticks_early(least_early_->ticks_early);
  least_early_.reset();
  return timing;
}

void InputQueue::describe(pb::Snapshot::OwnSeat& message) const {
  message.set_epoch(epoch_);
  message.set_inputs_received(inputs_received_);
  message.set_inputs_applied(inputs_received_ - inputs_.size());
  message.set_events_applied(events_applied_);
  for (const WaitingEvent& waiting : events_) *message.add_events_waiting() = wire::encode(waiting.event);
}

}  // namespace stackrun::rooms
