#include "server/rooms/broadcaster.hpp"

#include "common/wire/convert.hpp"

namespace stackrun::rooms {
namespace {

constexpr int keyframe_period_ticks = 5 * ticks_per_second;
/// Up to here, a shared world's changes leave in the tick that applies them.
constexpr int small_room_seats = 8;
/// Beyond this, each update names so many worlds that it is sent less often still.
constexpr int large_room_seats = 32;

}  // namespace

Broadcaster::Broadcaster(modes::Match& match, const wire::EncodedLevelPtr& level, Roster& roster)
    : match_(match), roster_(roster), log_(match, level) {}

void Broadcaster::note_change(std::optional<int> seat) {
  change_source_ = !has_changes_ || change_source_ == seat ? seat : std::nullopt;
  has_changes_ = true;
}

int Broadcaster::batch_period_ticks() const {
  const auto seats = std::ssize(match_.setup().seats);
  if (match_.setup().mode->clock == modes::Clock::room) return seats <= small_room_seats ? 1 : batch_ticks;
  if (seats <= small_room_seats) return batch_ticks;
  return seats <= large_room_seats ? 2 * batch_ticks : 4 * batch_ticks;
}

int Broadcaster::end_ticks(Tick now, int ticks) {
  const int period_ticks = batch_period_ticks();
  const bool has_spectators = std::any_of(
      roster_.begin(), roster_.end(), [](const Member& member) { return member.thin || !member.in_match(); });
  ticks_since_publishing_ += ticks;
  if (has_changes_ && ticks_since_publishing_ >= period_ticks) {
    publish();
    for (Member& member : roster_) {
      const bool knows = change_source_ && member.holds(*change_source_);
      if (member.gets_updates() && member.in_match() && !knows) member.peer->flush_soon();
    }
    has_changes_ = false;
  } else if (ticks_since_publishing_ >= heartbeat_ticks ||
             (ticks_since_publishing_ >= std::max(period_ticks, batch_ticks) && has_spectators)) {
    publish();
  }
  if (now.count >= (keyframes_sent_ + 1) * keyframe_period_ticks) {
    stream(wire::frame_of(keyframe(keyframes_sent_++ % match_.setup().world_count())));
  }
  roster_.pending_work.wants_flush = true;
  if (!has_spectators) return (has_changes_ ? period_ticks : heartbeat_ticks) - ticks_since_publishing_ - 1;
  state_sender_.run(match_.state(), now, roster_);
  return 0;
}

void Broadcaster::publish() {
  ticks_since_publishing_ = 0;
  if (log_.has_update()) stream(log_.take_update());
}

void Broadcaster::stream(std::string_view frame) {
  for (Member& member : roster_) {
    if (!member.gets_updates()) continue;
    member.peer->send_later(frame);
    member.lagging = member.peer->congested();
  }
}

void Broadcaster::broadcast(const pb::ServerMessage& message) {
  publish();
  log_.record(wire::frame_of(message));
  roster_.send_to_all(message);
}

void Broadcaster::send_to_seat(int seat, const pb::ServerMessage& message, bool urgent) {
  Member* member = roster_.member_in_seat(seat);
  if (member == nullptr || !member->gets_updates()) return;
  urgent ? member->peer->send(message) : member->peer->send_later(wire::frame_of(message));
}

void Broadcaster::flush_soon(int seat) {
  publish();
  if (Member* member = roster_.member_in_seat(seat); member != nullptr && member->gets_updates())
    member->peer->flush_soon();
}

void Broadcaster::send_keyframe(Member& member, int world) {
  const pb::ServerMessage message = keyframe(world);
  if (member.gets_updates()) member.peer->send(message);
}

pb::ServerMessage Broadcaster::keyframe(int world) {
  publish();
  pb::ServerMessage message;
  *message.mutable_keyframe() = wire::keyframe_of(match_.world(world), world);
  return message;
}

}  // namespace stackrun::rooms
