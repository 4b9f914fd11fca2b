// Fetches a replay from a server, part by part.
#pragma once

#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

class ReplayDownload {
 public:
  ReplayDownload(ServerContext& server, std::uint64_t replay_id) : server_(server), id_(replay_id) { ask(); }

  void update();
  bool ended() const { return reply_ == nullptr; }
  float progress() const { return total_size_ == 0 ? 0 : static_cast<float>(bytes_.size()) / total_size_; }
  /// One sentence, or nothing if the bytes are whole.
  const std::string& failure() const { return failure_; }
  const std::string& bytes() const { return bytes_; }

 private:
  void ask();

  ServerContext& server_;
  std::uint64_t id_;
  std::uint64_t total_size_ = 0;
  PendingAnswer reply_;
  std::string bytes_;
  std::string failure_;
};

}  // namespace stackrun::screens
