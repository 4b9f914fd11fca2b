#include "server/host/log.hpp"

#include <iostream>
#include <map>
#include <utility>

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include "common/text/clean.hpp"
#include "server/rooms/token_bucket.hpp"

namespace stackrun::host {
namespace {

constexpr int max_message_characters = 1000;
constexpr std::size_t max_queued_lines = 1024;
constexpr rooms::TokenBucket line_rate_limit{20, 500};

class LineSink final : public spdlog::sinks::base_sink<std::mutex> {
 public:
  explicit LineSink(bool json) : json_(json) {}

 private:
  void sink_it_(const spdlog::details::log_msg& entry) override {
    // Each level has its own rate limit, so that a flood of info lines hides no error.
    rooms::TokenBucket& rate_limit = rate_limits_.try_emplace(entry.level, line_rate_limit).first->second;
    if (!rate_limit.take(net::steady_now())) {
      ++skipped_;
      return;
    }
    if (const int skipped = std::exchange(skipped_, 0); skipped > 0) {
      std::cout << format_log_line({entry.time, "warning", fmt::format("{} lines were left out", skipped)},
                                   json_);
    }
    const auto level = spdlog::level::to_string_view(entry.level);
    std::cout << format_log_line(
                     {entry.time, {level.data(), level.size()}, {entry.payload.data(), entry.payload.size()}},
                     json_)
              << std::flush;
  }

  void flush_() override {}

  bool json_;
  std::map<int, rooms::TokenBucket> rate_limits_;
  int skipped_ = 0;
};

}  // namespace

std::string format_log_line(const LogEvent& event, bool json) {
  using namespace std::chrono;
  const std::string time =
      fmt::format("{:%FT%T}.{:03}Z", fmt::gmtime(system_clock::to_time_t(event.time)),
                  duration_cast<milliseconds>(event.time.time_since_epoch()).count() % 1000);
  const std::string message = text::clean_text(event.message, max_message_characters);
  if (!json) return fmt::format("{} {} {}\n", time, event.level, message);
  return nlohmann::ordered_json{{"time", time}, {"level", event.level}, {"message", message}}.dump() + '\n';
}

Log::Log(const std::string& level, bool json) {
  spdlog::init_thread_pool(max_queued_lines, 1);
  spdlog::set_default_logger(spdlog::create_async_nb<LineSink>("server", json));
  set_level(level);
}

void Log::set_level(const std::string& level) { spdlog::set_level(spdlog::level::from_str(level)); }

Log::~Log() {
  // Kept until its thread has been joined, so that the sink is never destroyed while that one runs.
  const auto logger = spdlog::default_logger();
  spdlog::shutdown();
}

}  // namespace stackrun::host
