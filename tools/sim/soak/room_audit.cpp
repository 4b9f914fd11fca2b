#include "tools/sim/soak/room_audit.hpp"

#include <set>

#include <fmt/format.h>

#include "common/wire/convert.hpp"

namespace stackrun::sim {
namespace {

constexpr net::Time promised_wait = std::chrono::seconds(20);
constexpr net::Time wait_slack = std::chrono::milliseconds(500);
constexpr net::Time longest_answer = std::chrono::milliseconds(20);

bool is_kept_waiting(const ConnectionView& view) {
  const pb::RoomState& room = view.room;
  const auto players = std::ranges::count_if(
      room.members(), [](const pb::Member& member) { return member.connected() && member.teams_size() > 0; });
  return room.quick_play() && !room.playing() && find_member(room, view.member)->ready() &&
         players >= wire::decode_mode(room.game().mode()).min_players;
}

}  // namespace

void RoomAudit::note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) {
  if (message.has_kick() && !from.code.empty()) kicks_asked_[&from] = message.kick();
  if (message.has_leave()) note_closed(from, now);
}

void RoomAudit::note(const ConnectionView& to, const pb::ServerMessage& message, net::Time now) {
  if (message.has_entered()) {
    identities_[{to.code, to.member}] = to.identity;
    // A kick may overtake the answer to a request that came just before it.
    const auto kick = kicked_at_.find({to.code, to.identity});
    if (kick != kicked_at_.end() && now - kick->second > longest_answer)
      throw InvariantViolation(fmt::format("{} got back into room {} after a kick", to.identity, to.code));
  }
  if (message.has_refusal()) kicks_asked_.erase(&to);
  if (message.has_left()) note_closed(to, now);
  if (!message.has_room() || to.code.empty()) return;
  confirm_kick(to, now);
  check_seat_given_back(to);
  note_wait(to, now);
}

void RoomAudit::confirm_kick(const ConnectionView& host, net::Time now) {
  const auto asked = kicks_asked_.find(&host);
  if (asked == kicks_asked_.end() || find_member(host.room, asked->second) != nullptr) return;
  const std::string& identity = identities_[{host.code, asked->second}];
  kicks_asked_.erase(asked);
  if (identity.empty() || identity == host.identity) return;
  kicked_at_[{host.code, identity}] = now;
  ++tally().kicks;
}

void RoomAudit::check_seat_given_back(const ConnectionView& to) {
  if (to.identity.empty() || find_member(to.room, to.member)->teams().empty()) return;
  for (const pb::Member& other : to.room.members()) {
    if (other.connected() || other.teams().empty() || identities_[{to.code, other.id()}] != to.identity)
      continue;
    throw InvariantViolation(
        fmt::format("{} got a new seat in room {}, not the held one", to.identity, to.code));
  }
}

void RoomAudit::note_wait(const ConnectionView& to, net::Time now) {
  const auto wait = waiting_since_.try_emplace(&to, now).first;
  if (is_kept_waiting(to)) return;
  if (to.room.playing() && now - wait->second > promised_wait / 2) ++tally().timed_starts;
  waiting_since_.erase(wait);
}

void RoomAudit::note_closed(const ConnectionView& view, net::Time /*now*/) {
  waiting_since_.erase(&view);
  kicks_asked_.erase(&view);
}

void RoomAudit::check(net::Time now) {
  // Views are ordered by where they lie in memory, so the message is chosen by its text.
  std::set<std::string> faults;
  for (const auto& [view, since] : waiting_since_) {
    if (now - since > promised_wait + wait_slack)
      faults.insert(fmt::format("{} is ready, but waits too long in room {}", view->identity, view->code));
  }
  if (!faults.empty()) throw InvariantViolation(*faults.begin());
}

}  // namespace stackrun::sim
