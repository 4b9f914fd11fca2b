// The server program's log: one line for each event, on standard output.
#pragma once

#include <chrono>
#include <string>

namespace stackrun::host {

struct LogEvent {
  std::chrono::system_clock::time_point time;
  std::string_view level;
  std::string_view message;
};

/// `TIME LEVEL MESSAGE`, or a JSON object with those three keys. Whatever the message holds, the result is
/// one line with no control characters, and the message cannot pass for another field.
std::string format_log_line(const LogEvent& event, bool json);

/// While it lives, spdlog's default logger writes such lines from a thread of its own and at a bounded rate,
/// so that neither a stalled reader nor a flood holds up a game or fills a disk.
class Log {
 public:
  Log(const std::string& level, bool json);
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;
  /// Writes what is queued.
  ~Log();

  static void set_level(const std::string& level);
};

}  // namespace stackrun::host
