// Runs the server's bots on a thread of their own, which sleeps while there are none.
#pragma once

#include <condition_variable>
#include <thread>

#include "server/bots/bot_pool.hpp"

namespace stackrun::house_bots {

class BotThread {
 public:
  /// It uses `services` only after the first request.
  BotThread(net::Dialer dial, const rooms::Services& services, int max_bots);
  ~BotThread() { stop(); }

  rooms::BotSource& source() { return pool_; }
  void set_max_bots(int max_bots) { pool_.set_max_bots(max_bots); }
  /// Returns at once.
  void request_stop() { signal(stopping_); }
  void stop();

 private:
  void signal(std::atomic<bool>& flag);
  void run();

  const rooms::Services& services_;
  BotPool pool_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> requested_ = false;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace stackrun::house_bots
