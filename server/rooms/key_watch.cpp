#include "server/rooms/key_watch.hpp"

namespace stackrun::rooms {

KeyWatch::Flag KeyWatch::watch(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (flags_.size() > 2 * size_after_sweep_) {
    std::erase_if(flags_, [](const auto& entry) { return entry.second.expired(); });
    size_after_sweep_ = flags_.size();
  }
  std::shared_ptr<std::atomic<bool>> flag = flags_[key].lock();
  if (!flag) flags_[key] = flag = std::make_shared<std::atomic<bool>>(false);
  return flag;
}

void KeyWatch::report_move(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  if (const auto entry = flags_.extract(key)) {
    if (const auto flag = entry.mapped().lock()) *flag = true;
  }
}

}  // namespace stackrun::rooms
