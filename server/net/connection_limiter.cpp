#include "server/net/connection_limiter.hpp"

namespace stackrun::server_net {
namespace {

bool is_void(const std::weak_ptr<net::Permit>& permit) {
  const std::shared_ptr<net::Permit> held = permit.lock();
  return !held || held->revoked;
}

}  // namespace

ConnectionLimiter::Decision ConnectionLimiter::admit(const std::string& address, net::Time now) {
  forget_departed(now);
  const Household newcomer{rooms::TokenBucket(limits_.per_address, 4 * limits_.per_address)};
  Household& household = households_.try_emplace(address, newcomer).first->second;
  if (std::ssize(household.permits) >= limits_.per_address) std::erase_if(household.permits, is_void);

  const bool crowded = std::ssize(household.permits) >= limits_.per_address;
  std::shared_ptr<net::Permit> dead;
  if (crowded || count() >= limits_.in_all) {
    if (limits_.replaces_dead) dead = find_dead(household, now);
    if (!dead && crowded) return {.refusal = "This server allows no more connections from your address."};
    if (!dead) return {.refusal = "This server is full."};
  }
  if (!household.pace.take(now)) return {.refusal = "Your address is connecting too often. Wait a moment."};
  if (dead) dead->revoked = true;

  ++*count_;
  std::shared_ptr<net::Permit> permit(new net::Permit{now, false}, [count = count_](net::Permit* ended) {
    delete ended;
    --*count;
  });
  household.permits.push_back(permit);
  return {permit};
}

std::shared_ptr<net::Permit> ConnectionLimiter::find_dead(const Household& household, net::Time now) {
  std::shared_ptr<net::Permit> quietest;
  net::Time earliest = now - dead_after;
  for (const std::weak_ptr<net::Permit>& entry : household.permits) {
    std::shared_ptr<net::Permit> permit = entry.lock();
    if (!permit || permit->revoked || permit->last_heard.load() > earliest) continue;
    earliest = permit->last_heard;
    quietest = std::move(permit);
  }
  return quietest;
}

void ConnectionLimiter::forget_departed(net::Time now) {
  if (now < next_sweep_) return;
  next_sweep_ = now + std::chrono::seconds(1);
  for (auto& [address, household] : households_) std::erase_if(household.permits, is_void);
  std::erase_if(households_, [&](const auto& entry) {
    return entry.second.permits.empty() && entry.second.pace.full(now);
  });
}

}  // namespace stackrun::server_net
