// A program that exchanges lines of text with this one over its standard input and output.
#pragma once

#include <chrono>
#include <optional>
#include <stdexcept>
#include <string>

namespace stackrun::sim {

/// The text completes a sentence about the program, such as "exited".
struct ChildError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class ChildProcess {
 public:
  using Clock = std::chrono::steady_clock;

  /// The shell runs `command`.
  explicit ChildProcess(const std::string& command);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Gives it a moment to exit, and then ends it and whatever it started.
  ~ChildProcess();

  /// Throws ChildError if it has exited or has stopped reading.
  void write_line(const std::string& line) const;
  /// None if no whole line has come by the deadline. Throws ChildError if it has exited.
  std::optional<std::string> read_line(Clock::time_point deadline);
  /// A paused program gets no processor time.
  void set_paused(bool paused) const;

 private:
  bool wait_readable(Clock::time_point deadline) const;

  int id_ = 0;
  int socket_ = -1;
  std::string unread_;
};

}  // namespace stackrun::sim
