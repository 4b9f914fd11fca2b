// A shell command that runs beside this program, with its standard input and output as streams of bytes.
#pragma once

#include <array>
#include <chrono>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace stackrun::sim {

/// The text completes a sentence about the program, such as "exited".
struct ChildError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class ShellCommand {
 public:
  using Clock = std::chrono::steady_clock;

  /// Throws std::system_error if not even the shell starts.
  explicit ShellCommand(const std::string& command);
  /// Gives it a moment to exit, and then ends it and whatever it started.
  ~ShellCommand();

  /// Never waits. Throws ChildError if it has exited or has stopped reading.
  void write(std::string_view bytes) const;
  /// Empty if nothing has come by the deadline. Throws ChildError if it has exited.
  std::string read(Clock::time_point deadline) const;
  /// A paused program gets no processor time, or on Windows only what nothing else wants.
  void set_paused(bool paused) const;

 private:
  static constexpr int exit_timeout_ms = 100;
  static constexpr const char* exited = "exited";
  static constexpr const char* stopped_reading = "stopped reading its input";
  using Chunk = std::array<char, 16384>;

  struct Handles;  ///< Each system's file defines it.
  std::unique_ptr<Handles> handles_;
};

}  // namespace stackrun::sim
