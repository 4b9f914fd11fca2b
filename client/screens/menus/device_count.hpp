// How many devices play as the player, kept up to date by asking the server.
#pragma once

#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

class DeviceCount {
 public:
  explicit DeviceCount(ServerContext& server) : server_(server) {}

  void update(net::Time now) {
    if (answer_ && *answer_) {
      if ((*answer_)->has_devices()) count_ = static_cast<int>((*answer_)->devices().count());
      answer_.reset();
    }
    if (answer_ || now < next_query_at_) return;
    next_query_at_ = now + std::chrono::seconds(2);
    pb::Query query;
    query.mutable_devices();
    answer_ = server_.ask(query);
  }

  /// Makes the next update ask at once.
  void refresh() { next_query_at_ = {}; }
  /// 0 until the server has said.
  int count() const { return count_; }

 private:
  ServerContext& server_;
  PendingAnswer answer_;
  net::Time next_query_at_{};
  int count_ = 0;
};

}  // namespace stackrun::screens
