#include "server/bots/bot_thread.hpp"

namespace stackrun::house_bots {
namespace {

constexpr net::Time frame_time = net::Time(std::chrono::seconds(1)) / ticks_per_second;

}  // namespace

BotThread::BotThread(net::Dialer dial, int max_bots, std::function<std::uint64_t()> entropy)
    : pool_(std::move(dial), max_bots, std::move(entropy), [this] { signal(&BotThread::ordered_); }),
      thread_([this] { run(); }) {}

void BotThread::stop() {
  signal(&BotThread::stopping_);
  if (thread_.joinable()) thread_.join();
}

void BotThread::signal(bool BotThread::*flag) {
  const std::scoped_lock lock(mutex_);
  this->*flag = true;
  changed_.notify_one();
}

void BotThread::run() {
  for (bool stopping = false; !stopping;) {
    const auto next_frame = std::chrono::steady_clock::now() + frame_time;
    const bool has_bots = pool_.update(net::steady_now);
    std::unique_lock lock(mutex_);
    if (has_bots) {
      changed_.wait_until(lock, next_frame, [&] { return stopping_; });
    } else {
      changed_.wait(lock, [&] { return stopping_ || ordered_; });
    }
    ordered_ = false;
    stopping = stopping_;
  }
}

}  // namespace stackrun::house_bots
