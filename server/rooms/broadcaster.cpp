#include "server/rooms/broadcaster.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/state.hpp"

namespace stackrun::rooms {
namespace {

constexpr int keyframe_period_ticks = 5 * ticks_per_second;
/// Up to here, a shared world's changes leave in the tick that applies them.
constexpr int small_room_seats = 8;
/// Beyond this, each update names so many worlds that it is sent less often still.
constexpr int large_room_seats = 32;

}  // namespace

Broadcaster::Broadcaster(modes::Match& match, Roster& roster) : match_(match), roster_(roster), log_(match) {}

void Broadcaster::note_news(std::optional<int> seat) {
  news_source_ = !has_news_ || news_source_ == seat ? seat : std::nullopt;
  has_news_ = true;
}

int Broadcaster::batch_period_ticks() const {
  const auto seats = std::ssize(match_.setup().seats);
  if (match_.setup().mode->clock == modes::Clock::room) return seats <= small_room_seats ? 1 : batch_ticks;
  if (seats <= small_room_seats) return batch_ticks;
  return seats <= large_room_seats ? 2 * batch_ticks : 4 * batch_ticks;
}

int Broadcaster::end_ticks(Tick now, int ticks) {
  const int period_ticks = batch_period_ticks();
  const bool watched = std::any_of(roster_.begin(), roster_.end(),
                                   [](const Member& member) { return member.thin || !member.in_match(); });
  ticks_since_publishing_ += ticks;
  if (has_news_ && ticks_since_publishing_ >= period_ticks) {
    publish();
    for (Member& member : roster_) {
      const bool knows = news_source_ && member.holds(*news_source_);
      if (member.follows() && member.in_match() && !knows) member.peer->hurry();
    }
    has_news_ = false;
  } else if (ticks_since_publishing_ >= heartbeat_ticks ||
             (ticks_since_publishing_ >= std::max(period_ticks, batch_ticks) && watched)) {
    publish();
  }
  if (now.count >= (keyframes_sent_ + 1) * keyframe_period_ticks) {
    stream(wire::frame_of(keyframe(keyframes_sent_++ % match_.setup().world_count())));
  }
  roster_.pending_work.wants_flush = true;
  if (!watched) return (has_news_ ? period_ticks : heartbeat_ticks) - ticks_since_publishing_ - 1;
  send_states(now);
  return 0;
}

void Broadcaster::publish() {
  ticks_since_publishing_ = 0;
  if (log_.has_update()) stream(log_.take_update());
}

void Broadcaster::stream(std::string_view frame) {
  for (Member& member : roster_) {
    if (!member.follows()) continue;
    member.peer->send_later(frame);
    member.lagging = member.peer->congested();
  }
}

void Broadcaster::announce(const pb::ServerMessage& message) {
  publish();
  log_.record(wire::frame_of(message));
  roster_.send_to_all(message);
}

void Broadcaster::tell(int seat, const pb::ServerMessage& message, bool urgent) {
  Member* member = roster_.holder_of(seat);
  if (member == nullptr || !member->follows()) return;
  urgent ? member->peer->send(message) : member->peer->send_later(wire::frame_of(message));
}

void Broadcaster::hurry(int seat) {
  publish();
  if (Member* member = roster_.holder_of(seat); member != nullptr && member->follows()) member->peer->hurry();
}

void Broadcaster::send_keyframe(Member& member, int world) {
  const pb::ServerMessage message = keyframe(world);
  if (member.follows()) member.peer->send(message);
}

pb::ServerMessage Broadcaster::keyframe(int world) {
  publish();
  pb::ServerMessage message;
  *message.mutable_keyframe() = wire::keyframe_of(match_.world(world), world);
  return message;
}

void Broadcaster::send_states(Tick now) {
  std::string frame;
  for (Member& member : roster_) {
    if (!member.thin || !member.peer || member.peer->congested()) continue;
    if (now.count % static_cast<int>(member.peer->hello().state_every_ticks()) != 0) continue;
    if (frame.empty()) {
      pb::ServerMessage message;
      *message.mutable_state() = wire::state_of(match_.state());
      message.mutable_state()->set_tick(now.count);
      frame = wire::frame_of(message);
    }
    member.peer->send_frame(frame);
  }
}

}  // namespace stackrun::rooms
