#include "server/rooms/share.hpp"

#include <algorithm>
#include <utility>

#include <spdlog/spdlog.h>

namespace stackrun::rooms {
namespace {

using namespace std::chrono_literals;

/// As charged. With the kernel's work that nothing here can time, the real cost is up to twice this.
constexpr std::int64_t cpu_us_per_second = 50'000;
constexpr std::int64_t bytes_per_second = 1'500'000;
/// Usage is high once this much of the rate is owed, exceeded at twice that, and critical at three times.
constexpr net::Time high_usage_debt = 3s;
constexpr int top_bots_per_address = 2;
constexpr int queries_per_address = 4;
/// One address may have this part of the server's bots.
constexpr int bot_share_divisor = 4;
constexpr int unlimited_places = 100'000'000;

constexpr std::int64_t ns_per_second = 1'000'000'000;
std::int64_t in_ns(net::Time time) { return std::chrono::nanoseconds(time).count(); }

}  // namespace

Lease& Lease::operator=(Lease&& other) noexcept {
  shrink_to(0);
  share_ = std::move(other.share_);
  resource_ = other.resource_;
  count_ = std::exchange(other.count_, 0);
  return *this;
}

bool Lease::resize(int count) {
  const int more = std::max(count - count_, 0);
  const int held = share_->held_[static_cast<int>(resource_)] += more;
  const bool fits = more == 0 || held <= share_->limit(resource_);
  const int before = std::exchange(count_, count_ + more);
  shrink_to(fits ? count : before);
  return fits;
}

void Lease::shrink_to(int count) {
  if (share_) share_->held_[static_cast<int>(resource_)] -= count_ - count;
  count_ = count;
}

void Share::Rate::charge(net::Time now, std::int64_t amount) {
  const std::int64_t cost_ns = amount * ns_per_second / per_second_;
  std::int64_t paid_at_ns = paid_at_ns_;
  while (!paid_at_ns_.compare_exchange_weak(paid_at_ns, std::max(paid_at_ns, in_ns(now)) + cost_ns)) {
  }
}

Usage Share::Rate::usage(net::Time now) const {
  const std::int64_t debt_ns = paid_at_ns_ - in_ns(now);
  return static_cast<Usage>(
      std::clamp<std::int64_t>(debt_ns / in_ns(high_usage_debt), 0, static_cast<int>(Usage::critical)));
}

Share::Share(std::string address, const ShareLimits& limits) : address_(std::move(address)) {
  set_limits(limits);
}

void Share::set_limits(const ShareLimits& limits) {
  limited_ = limits.limits_own_machine || !(address_.empty() || address_ == "127.0.0.1");
  const std::int64_t places = limited_ ? limits.places : unlimited_places;
  const auto scaled = [&](std::int64_t usual) {
    return std::max(usual, usual * places / ShareLimits::usual_places);
  };
  const auto set = [&](Resource resource, std::int64_t limit) {
    limits_[static_cast<int>(resource)] = static_cast<int>(std::min<std::int64_t>(limit, unlimited_places));
  };
  cpu_.set_per_second(scaled(cpu_us_per_second));
  bytes_.set_per_second(scaled(bytes_per_second));
  set(Resource::place, std::max<std::int64_t>(places, ShareLimits::usual_places));
  set(Resource::bot, scaled((limits.server_bots + bot_share_divisor - 1) / bot_share_divisor));
  set(Resource::top_bot, scaled(top_bots_per_address));
  set(Resource::query, scaled(queries_per_address));
}

net::Time Share::cpu_per_place() { return net::Time(cpu_us_per_second / ShareLimits::usual_places); }

Lease Share::lease(Resource resource, int count) {
  Lease lease;
  lease.share_ = shared_from_this();
  lease.resource_ = resource;
  std::ignore = lease.resize(count);
  return lease;
}

void Share::log_limit(net::Time now, std::string_view what) {
  if (now < next_log_at_.load()) return;
  next_log_at_ = now + 1min;
  spdlog::warn("{} has reached its share of {}", address_, what);
}

bool Share::count_desync(net::Time now) {
  if (now < next_desync_at_.load()) return false;
  next_desync_at_ = now + 1h;
  return true;
}

bool Share::is_idle(net::Time now) const {
  const net::Time earlier = now - high_usage_debt;
  return cpu(earlier) == Usage::low && bytes(earlier) == Usage::low && now >= next_desync_at_.load();
}

void Shares::set_limits(const ShareLimits& limits) {
  const std::scoped_lock lock(mutex_);
  limits_ = limits;
  for (const auto& [address, share] : by_address_) share->set_limits(limits);
}

SharePtr Shares::of(const std::string& address, net::Time now) {
  const std::scoped_lock lock(mutex_);
  if (now >= next_sweep_) {
    next_sweep_ = now + 10s;
    std::erase_if(by_address_, [&](const auto& entry) {
      return entry.second.use_count() == 1 && entry.second->is_idle(now);
    });
  }
  SharePtr& share = by_address_[address];
  if (!share) share = std::make_shared<Share>(address, limits_);
  return share;
}

}  // namespace stackrun::rooms
