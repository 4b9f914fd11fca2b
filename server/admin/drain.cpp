#include "server/admin/drain.hpp"

#include <spdlog/spdlog.h>

namespace stackrun::admin {
namespace {

constexpr std::chrono::minutes default_drain_time{15};
constexpr std::chrono::minutes reminder_lead{1};

}  // namespace

void Drain::start(std::optional<std::chrono::seconds> time, const std::string& reason) {
  const bool under_way = server_.draining();
  const bool new_deadline = time || !under_way;
  if (!new_deadline && (reason.empty() || reason == reason_)) return;
  if (!under_way || !reason.empty()) reason_ = reason;
  if (new_deadline) {
    deadline_ = Clock::now() + time.value_or(default_drain_time);
    wait();
  }
  server_.set_draining(true);
  announce_time_left();
}

void Drain::cancel() {
  ++waits_;
  timer_.cancel();
  server_.set_draining(false);
  announce("The server stays open after all, and matches can start again.");
}

std::string Drain::time_left() const {
  const auto left = std::chrono::round<std::chrono::seconds>(deadline_ - Clock::now()).count();
  std::string words;
  const auto add = [&](std::int64_t count, std::string_view unit) {
    if (count > 0)
      words += fmt::format("{}{} {}{}", words.empty() ? "" : " ", count, unit, count == 1 ? "" : "s");
  };
  add(left / 3600, "hour");
  add(left / 60 % 60, "minute");
  add(left % 60, "second");
  return words.empty() ? "0 seconds" : words;
}

void Drain::wait() {
  const bool reminder = Clock::now() < deadline_ - reminder_lead;
  timer_.expires_at(reminder ? deadline_ - reminder_lead : deadline_);
  timer_.async_wait([this, reminder, number = ++waits_](const net::ErrorCode& cancelled) {
    if (cancelled || number != waits_) return;
    try {
      if (reminder) {
        wait();
        announce_time_left();
      } else {
        server_.stop_matches();
        spdlog::info("drained: no match is running");
      }
    } catch (const std::runtime_error& fault) {
      spdlog::error("while draining: {}", fault.what());
    }
  });
}

void Drain::announce(const std::string& text) {
  server_.execute({.kind = rooms::AdminAction::Kind::announce, .text = text});
}

void Drain::announce_time_left() {
  announce("The server will stop: no more matches start, and running ones end in " + time_left() + "." +
           (reason_.empty() ? "" : " " + reason_));
}

}  // namespace stackrun::admin
