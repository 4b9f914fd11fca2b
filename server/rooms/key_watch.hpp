// Tells open connections that their key no longer plays as the identity that they signed in with.
#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace stackrun::rooms {

/// Any thread may use it.
class KeyWatch {
 public:
  using Flag = std::shared_ptr<const std::atomic<bool>>;

  /// The flag is set by the key's next move.
  Flag watch(const std::string& key);
  void report_move(const std::string& key);

 private:
  std::mutex mutex_;
  std::map<std::string, std::weak_ptr<std::atomic<bool>>> flags_;
  std::size_t size_after_sweep_ = 0;
};

}  // namespace stackrun::rooms
