// The dispatcher of a server whose loops all run on one thread.
#pragma once

#include <deque>

#include "server/rooms/services.hpp"

namespace stackrun::rooms {

class TaskQueue final : public Dispatcher {
 public:
  void post(int /*loop*/, std::function<void()> task) override { tasks_.push_back(std::move(task)); }
  void hand_over(net::Link& /*link*/, int loop, std::function<void()> task) override {
    post(loop, std::move(task));
  }

  /// Also runs the tasks that those post.
  void run() {
    for (; !tasks_.empty(); tasks_.pop_front()) tasks_.front()();
  }

 private:
  std::deque<std::function<void()>> tasks_;
};

}  // namespace stackrun::rooms
