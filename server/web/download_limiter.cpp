#include "server/web/download_limiter.hpp"

namespace stackrun::web {
namespace {

constexpr int first_visit_kib = 2048;
constexpr int refill_seconds = 3600;

}  // namespace

void DownloadLimiter::set_max_per_address(int max_per_address) {
  if (std::exchange(max_per_address_, max_per_address) != max_per_address) allowances_kib_.clear();
}

bool DownloadLimiter::take(const std::string& address, net::Time now, std::size_t bytes) {
  if (now >= next_sweep_) {
    next_sweep_ = now + std::chrono::seconds(10);
    std::erase_if(allowances_kib_, [&](const auto& entry) { return entry.second.full(now); });
  }
  const int burst_kib = max_per_address_ * first_visit_kib;
  rooms::TokenBucket& allowance =
      allowances_kib_.try_emplace(address, std::max(1, burst_kib / refill_seconds), burst_kib).first->second;
  if (allowance.take(now, static_cast<int>((bytes + 1023) / 1024))) return true;

  const rooms::SharePtr share = shares_->of(address, now);
  if (share->bytes(now) != rooms::Usage::low) {
    share->log_limit(now, "bytes");
    return false;
  }
  share->charge_bytes(now, bytes);
  return true;
}

}  // namespace stackrun::web
