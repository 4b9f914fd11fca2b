// The simulator's storage: it keeps what rooms hand over for inspection, and may pass it on to a real store.
#pragma once

#include <deque>
#include <map>

#include "server/rooms/storage.hpp"

namespace stackrun::sim {

struct EndedMatch : rooms::PlayedMatch {
  std::string replay_file;
};

/// It waits for the real store, so that every answer comes at the same virtual time in every run.
class VirtualStorage final : public rooms::Storage {
 public:
  std::deque<EndedMatch> played;       ///< Every match that has ended, in order.
  std::deque<rooms::Series> forfeits;  ///< Every series that has finished between two rounds.
  rooms::Storage* real = nullptr;      ///< Without one, every match counts as saved.

  std::future<rooms::SignInResult> sign_in(rooms::SignInRequest request) override;
  std::uint64_t new_series_id() override { return inner().new_series_id(); }
  std::future<pb::Receipt> store(rooms::PlayedMatch match) override;
  std::future<pb::Receipt> store_forfeit(rooms::Series series) override;
  std::future<int> rating_of(const std::string& identity) override;
  std::future<pb::Answer> answer(const pb::Query& query, const std::string& identity,
                                 rooms::SharePtr payer) override;
  std::future<pb::Answer> change_devices(rooms::DeviceChange change) override;

 private:
  rooms::Storage& inner() { return real != nullptr ? *real : null_storage_; }

  rooms::NullStorage null_storage_;
  std::map<std::uint64_t, std::string> running_replays_;  ///< By series.
};

}  // namespace stackrun::sim
