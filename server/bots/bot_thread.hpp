// Runs the server's bots on a thread of their own, which sleeps while there are none.
#pragma once

#include <condition_variable>
#include <thread>

#include "server/bots/bot_pool.hpp"

namespace stackrun::house_bots {

class BotThread {
 public:
  BotThread(net::Dialer dial, int max_bots, std::function<std::uint64_t()> entropy);
  ~BotThread() { stop(); }

  rooms::BotSource& source() { return pool_; }
  void stop();

 private:
  void signal(bool BotThread::*flag);
  void run();

  BotPool pool_;
  std::mutex mutex_;
  std::condition_variable changed_;
  bool ordered_ = false;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace stackrun::house_bots
