#include "server/bots/bot_thread.hpp"

namespace stackrun::house_bots {
namespace {

constexpr net::Time frame_time = net::Time(std::chrono::seconds(1)) / ticks_per_second;

}  // namespace

BotThread::BotThread(net::Dialer dial, const rooms::Services& services, int max_bots)
    : services_(services),
      pool_(std::move(dial), services, max_bots, [this] { signal(requested_); }),
      thread_([this] { run(); }) {}

void BotThread::stop() {
  request_stop();
  if (thread_.joinable()) thread_.join();
}

void BotThread::signal(std::atomic<bool>& flag) {
  const std::scoped_lock lock(mutex_);
  flag = true;
  changed_.notify_one();
}

void BotThread::run() {
  using Clock = std::chrono::steady_clock;
  std::unique_lock lock(mutex_);
  for (bool has_bots = false; !stopping_;) {
    if (!has_bots) changed_.wait(lock, [&] { return stopping_ || requested_; });
    if (stopping_) return;
    requested_ = false;
    lock.unlock();
    const auto next_frame = Clock::now() + frame_time;
    has_bots = pool_.update(stopping_);
    const auto lag = std::chrono::duration_cast<net::Time>(Clock::now() - next_frame);
    services_.metrics->bot_lag_us = has_bots ? std::max<std::int64_t>(lag.count(), 0) : 0;
    lock.lock();
    if (has_bots) changed_.wait_until(lock, next_frame, [&] { return stopping_.load(); });
  }
}

}  // namespace stackrun::house_bots
