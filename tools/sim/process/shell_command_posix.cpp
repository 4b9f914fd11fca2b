// ShellCommand on POSIX systems.
#ifndef _WIN32

#include <algorithm>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>

#include "tools/sim/process/child_process.hpp"
#include "tools/sim/process/shell_command.hpp"

namespace stackrun::sim {

/// A socket pair serves in place of two pipes, since writing to it need not raise SIGPIPE.
struct ShellCommand::Handles {
  explicit Handles(int descriptor) : socket(descriptor) {}

  Descriptor socket;
  std::optional<ChildProcess> shell;

  bool wait_readable(int wait_ms) const {
    pollfd watched = {.fd = socket.get(), .events = POLLIN};
    return poll(&watched, 1, wait_ms) > 0;
  }
};

ShellCommand::ShellCommand(const std::string& command) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start " + command);
  }
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  const Descriptor childs_end(ends[1]);
  handles_ = std::make_unique<Handles>(ends[0]);
  handles_->shell.emplace(
      ChildProcess::Options{.command = {"/bin/sh", "-c", command}, .input = ends[1], .output = ends[1]});
}

ShellCommand::~ShellCommand() {
  set_paused(false);
  handles_->wait_readable(exit_timeout_ms);
}

void ShellCommand::write(std::string_view bytes) const {
  const auto sent = send(handles_->socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (sent != std::ssize(bytes)) throw ChildError(sent >= 0 || errno == EAGAIN ? stopped_reading : exited);
}

std::string ShellCommand::read(Clock::time_point deadline) const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  if (!handles_->wait_readable(std::max(static_cast<int>(left.count()), 0))) return {};
  Chunk bytes{};
  const auto count = recv(handles_->socket.get(), bytes.data(), bytes.size(), 0);
  if (count <= 0) throw ChildError(exited);
  return {bytes.data(), static_cast<std::size_t>(count)};
}

void ShellCommand::set_paused(bool paused) const { handles_->shell->signal(paused ? SIGSTOP : SIGCONT); }

}  // namespace stackrun::sim

#endif
