// The server's event loops, one thread each.
#pragma once

#include <deque>
#include <thread>

#include "common/net/sockets/asio.hpp"
#include "common/net/time.hpp"
#include "server/rooms/services.hpp"

namespace stackrun::server_net {

class EventLoops final : public rooms::Dispatcher {
 public:
  /// Does whatever is due on that loop, and gives the time by which it must be called again.
  using Work = std::function<net::Time(int loop, net::Time now)>;

  explicit EventLoops(int count) : loops_(count) {}
  ~EventLoops() override { stop(); }

  int count() const { return static_cast<int>(loops_.size()); }
  net::asio::io_context& io(int loop) { return loops_[loop].io; }

  void start(const Work& work);
  /// Runs what has been posted so far, and then ends the threads.
  void stop();

  void post(int loop, std::function<void()> task) override;
  void hand_over(net::Link& link, int loop, std::function<void()> task) override;

 private:
  struct Loop {
    net::asio::io_context io{1};
    std::thread thread;
    bool stopping = false;
  };

  void run(int index, const Work& work);

  std::deque<Loop> loops_;
};

}  // namespace stackrun::server_net
