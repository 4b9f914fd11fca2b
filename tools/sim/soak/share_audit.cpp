#include "tools/sim/soak/share_audit.hpp"

#include <fmt/format.h>

#include "common/wire/protocol.hpp"

namespace stackrun::sim {
namespace {

/// What a request leads to has happened, and has been told, within this.
constexpr net::Time settling_time = std::chrono::milliseconds(250);
constexpr net::Time share_check_interval = std::chrono::seconds(1);

}  // namespace

void ShareAudit::note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) {
  if (message.has_enter() && from.code.empty()) entering_.insert(&from);
  if (from.code.empty()) return;
  if (message.has_leave()) release(from, now);
  if (!message.has_add_bots() || from.room.host() != from.member) return;
  std::deque<BotOrder>& orders = rooms_[from.code].bot_orders;
  orders.insert(orders.end(), message.add_bots().count(), {from.address, now + settling_time});
}

void ShareAudit::note(const ConnectionView& to, const pb::ServerMessage& message, net::Time now) {
  if (message.has_refusal() && message.refusal().starts_with("Your address has all")) ++tally().full_shares;
  if (message.has_entered() || message.has_refusal()) entering_.erase(&to);
  if (to.code.empty()) return;
  // A place stays with the address that took it, from wherever it is resumed.
  if (message.has_entered()) {
    Holder& holder = rooms_[to.code].people.try_emplace(to.member, Holder{to.address}).first->second;
    holder.connection = &to;
    holder.until = net::never;
  }
  if (message.has_left()) release(to, now);
  if (message.has_room()) note_state(to.room, rooms_[to.code], now);
}

void ShareAudit::note_state(const pb::RoomState& state, Room& room, net::Time now) {
  for (auto& [id, holder] : room.people) {
    const pb::Member* member = find_member(state, id);
    if (member != nullptr) holder.places = std::max(member->teams_size(), 1);
    if (member == nullptr && holder.connection == nullptr) holder.until = std::min(holder.until, now);
  }
  std::erase_if(room.bots, [&](const auto& bot) { return find_member(state, bot.first) == nullptr; });
  std::erase_if(room.bot_orders, [&](const BotOrder& order) { return order.expires < now; });
  for (const pb::Member& member : state.members()) {
    if (!member.bot() || room.bots.contains(member.id()) || room.bot_orders.empty()) continue;
    room.bots[member.id()] = room.bot_orders.front().address;
    room.bot_orders.pop_front();
  }
}

void ShareAudit::note_closed(const ConnectionView& view, net::Time now) {
  if (entering_.erase(&view) > 0) unseen_places_until_ = now + wire::resume_timeout;
  if (!view.code.empty()) release(view, now + wire::resume_timeout);
}

void ShareAudit::release(const ConnectionView& view, net::Time until) {
  Holder& holder = rooms_.at(view.code).people.at(view.member);
  if (holder.connection != &view) return;
  holder.connection = nullptr;
  holder.until = until;
}

void ShareAudit::check(net::Time now) {
  if (now < next_check_) return;
  next_check_ = now + share_check_interval;
  check_shares(now);
  if (now > unseen_places_until_ + settling_time) check_rooms(now);
}

void ShareAudit::check_shares(net::Time now) const {
  std::map<std::string, Limits> held;
  for (const auto& [code, room] : rooms_) {
    bool is_seen = false;
    for (const auto& [id, holder] : room.people) {
      if (holder.until > now + settling_time) held[holder.address].places += holder.places;
      is_seen = is_seen || holder.connection != nullptr;
    }
    for (const auto& [id, address] : room.bots) held[address].bots += is_seen ? 1 : 0;
  }
  for (const auto& [address, own] : held) {
    if (own.places > limits_.places || own.bots > limits_.bots)
      throw InvariantViolation(fmt::format("{} holds {} places and {} bots", address, own.places, own.bots));
  }
}

void ShareAudit::check_rooms(net::Time now) const {
  const auto may_be_there = [&](const auto& person) { return person.second.until > now - settling_time; };
  for (const pb::RoomSummary& open : open_rooms_()) {
    const auto room = rooms_.find(open.code());
    if (room != rooms_.end() && std::ranges::none_of(room->second.people, may_be_there))
      throw InvariantViolation(fmt::format("room {} outlives its people", open.code()));
  }
}

}  // namespace stackrun::sim
