// Starts, signals and reaps a child process on a POSIX system, for outside bots and for tests.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <unistd.h>

namespace stackrun::sim {

/// Owns an open file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  int get() const { return number_; }

 private:
  int number_;
};

/// The child leads a process group of its own, so signals also reach whatever it starts.
class ChildProcess {
 public:
  struct Options {
    std::vector<std::string> command;  ///< The program's path, and then its arguments.
    // The descriptors that become its standard streams.
    int input = STDIN_FILENO;
    int output = STDOUT_FILENO;
    int errors = STDERR_FILENO;
    std::string hidden_variables;  ///< It inherits no environment variable with this prefix, if one is given.
    /// Runs in the child, so it may make only async-signal-safe calls. If it gives false, the child exits.
    std::function<bool()> before_exec;
  };

  /// Throws std::system_error if there can be no new process. If the program cannot be run, the child exits
  /// with 127, as in a shell.
  explicit ChildProcess(Options options);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  /// Kills the group, and waits for the child.
  ~ChildProcess();

  int id() const { return id_; }
  /// Sends it to the whole group. Does nothing once `exit_code` has given one.
  void signal(int number) const;
  /// The exit code once it has ended, or 128 plus the signal that ended it.
  std::optional<int> exit_code();

 private:
  pid_t id_ = 0;
  std::optional<int> exit_code_;
};

}  // namespace stackrun::sim
