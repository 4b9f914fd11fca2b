#include "server/net/connection_limiter.hpp"

namespace stackrun::server_net {
namespace {

bool is_released(const std::weak_ptr<net::ConnectionSlot>& slot) {
  const std::shared_ptr<net::ConnectionSlot> held = slot.lock();
  return !held || held->evicted;
}

rooms::TokenBucket connection_rate_for(const ConnectionLimiter::Limits& limits) {
  return {std::max(4, limits.per_address / limits.refill_seconds), 2 * limits.per_address};
}

}  // namespace

void ConnectionLimiter::set_limits(const Limits& limits) {
  if (limits.per_address != limits_.per_address) {
    for (auto& [address, entry] : by_address_) entry.rate_limit = connection_rate_for(limits);
  }
  limits_ = limits;
}

ConnectionLimiter::Decision ConnectionLimiter::admit(const std::string& address, net::Time now) {
  prune(now);
  const AddressEntry new_entry{connection_rate_for(limits_)};
  AddressEntry& entry = by_address_.try_emplace(address, new_entry).first->second;
  if (std::ssize(entry.slots) >= limits_.per_address) std::erase_if(entry.slots, is_released);

  const bool address_full = std::ssize(entry.slots) >= limits_.per_address;
  std::shared_ptr<net::ConnectionSlot> dead;
  if (address_full || count() >= limits_.total) {
    if (limits_.replaces_dead) dead = find_dead(entry, now);
    if (!dead && address_full)
      return {.refusal = "This server allows no more connections from your address."};
    if (!dead) return {.refusal = "This server is full."};
  }
  if (!entry.rate_limit.take(now)) return {.refusal = "Your address is connecting too often. Wait a moment."};
  if (dead) dead->evicted = true;

  ++*count_;
  std::shared_ptr<net::ConnectionSlot> slot(new net::ConnectionSlot{now, false},
                                            [count = count_](net::ConnectionSlot* ended) {
                                              delete ended;
                                              --*count;
                                            });
  entry.slots.push_back(slot);
  return {slot};
}

std::shared_ptr<net::ConnectionSlot> ConnectionLimiter::find_dead(const AddressEntry& entry, net::Time now) {
  std::shared_ptr<net::ConnectionSlot> longest_idle;
  net::Time earliest = now - dead_after;
  for (const std::weak_ptr<net::ConnectionSlot>& item : entry.slots) {
    std::shared_ptr<net::ConnectionSlot> slot = item.lock();
    if (!slot || slot->evicted || slot->last_received.load() > earliest) continue;
    earliest = slot->last_received;
    longest_idle = std::move(slot);
  }
  return longest_idle;
}

void ConnectionLimiter::prune(net::Time now) {
  if (now < next_sweep_) return;
  next_sweep_ = now + std::chrono::seconds(1);
  for (auto& [address, entry] : by_address_) std::erase_if(entry.slots, is_released);
  std::erase_if(by_address_, [&](const auto& item) {
    return item.second.slots.empty() && item.second.rate_limit.full(now);
  });
}

}  // namespace stackrun::server_net
