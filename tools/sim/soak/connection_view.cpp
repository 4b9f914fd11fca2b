#include "tools/sim/soak/connection_view.hpp"

#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::sim {
namespace {

constexpr net::Time one_second = std::chrono::seconds(1);
/// The room's clock is known from outside only to within a few ticks.
constexpr int max_safe_lag_ticks = wire::lag_allowance_ticks - 6;

}  // namespace

net::Time ConnectionView::Match::time_of(int tick) const {
  return tick_zero + one_second * tick / ticks_per_second;
}

int ConnectionView::Match::tick_at(net::Time now) const {
  return static_cast<int>((now - tick_zero) * ticks_per_second / one_second);
}

bool ConnectionView::is_live_input(const pb::ClientMessage& message) const {
  return message.has_input() && match && match->seat && message.input().match() == match->number;
}

void ConnectionView::follow(const pb::ClientMessage& message, net::Time now) {
  if (!is_live_input(message)) return;
  match->in_time = match->in_time && match->tick_at(now) - match->mark <= max_safe_lag_ticks;
  match->mark = std::max(match->mark, message.input().mark());
}

void ConnectionView::follow(const pb::ServerMessage& message, net::Time now) {
  if (message.has_entered()) {
    code = message.entered().code();
    member = message.entered().member();
  }
  if (code.empty()) return;
  if (message.has_room()) room = message.room();
  if (!message.has_snapshot()) return;
  const pb::Snapshot& snapshot = message.snapshot();
  match = {.number = snapshot.match(),
           .mode = &wire::decode_mode(snapshot.setup().mode()),
           .setup = snapshot.setup(),
           .tick_zero = now - one_second * snapshot.tick() / ticks_per_second,
           .in_time = snapshot.tick() < 0};
  if (!snapshot.own_seats().empty()) match->seat = snapshot.own_seats(0).seat();
}

void ConnectionView::forget_ended(const pb::ClientMessage& message) {
  if (message.has_leave()) forget_room();
}

void ConnectionView::forget_ended(const pb::ServerMessage& message) {
  if (message.has_results() || message.has_stopped()) match.reset();
  if (message.has_left()) forget_room();
}

void ConnectionView::forget_room() {
  code.clear();
  room.Clear();
  match.reset();
}

const pb::Member* find_member(const pb::RoomState& room, std::uint32_t id) {
  const auto found = std::ranges::find(room.members(), id, &pb::Member::id);
  return found == room.members().end() ? nullptr : &*found;
}

}  // namespace stackrun::sim
