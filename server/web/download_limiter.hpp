// Limits the bytes of HTTP that each address is sent.
#pragma once

#include <map>

#include "server/rooms/services.hpp"
#include "server/rooms/token_bucket.hpp"

namespace stackrun::web {

/// A crowd behind one router needs far more at once than its share of bytes allows. So an address has an
/// allowance of one first visit for each of its connections, which refills in an hour. What it downloads
/// beyond that is charged to its share, and waits for it. One thread uses it.
class DownloadLimiter {
 public:
  DownloadLimiter(std::shared_ptr<rooms::Shares> shares, int max_per_address)
      : shares_(std::move(shares)), max_per_address_(max_per_address) {}

  void set_max_per_address(int max_per_address);
  /// Charges the bytes, or gives false if they must wait.
  [[nodiscard]] bool take(const std::string& address, net::Time now, std::size_t bytes);

 private:
  std::shared_ptr<rooms::Shares> shares_;
  int max_per_address_;
  std::map<std::string, rooms::TokenBucket> allowances_kib_;
  net::Time next_sweep_{};
};

}  // namespace stackrun::web
