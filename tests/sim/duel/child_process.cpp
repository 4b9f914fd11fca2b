// The only POSIX calls in stackrun-sim's duels. A socket pair stands in for two pipes, since writing to it
// need not raise SIGPIPE.
#include "tests/sim/duel/child_process.hpp"

#include <array>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace stackrun::sim {
namespace {

constexpr std::size_t max_line_bytes = 1 << 20;
constexpr std::chrono::milliseconds time_to_exit{100};

}  // namespace

ChildProcess::ChildProcess(const std::string& command) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start " + command);
  }
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  id_ = fork();
  if (id_ == 0) {
    setpgid(0, 0);
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }
  const int error = errno;
  close(ends[1]);
  socket_ = ends[0];
  if (id_ < 0) {
    close(socket_);
    throw std::system_error(error, std::generic_category(), "cannot start " + command);
  }
  // Both sides set the group, so that it exists whichever runs first.
  setpgid(id_, id_);
}

ChildProcess::~ChildProcess() {
  set_paused(false);
  wait_readable(Clock::now() + time_to_exit);
  kill(-id_, SIGKILL);
  waitpid(id_, nullptr, 0);
  close(socket_);
}

void ChildProcess::write_line(const std::string& line) const {
  const std::string text = line + '\n';
  const auto sent = send(socket_, text.data(), text.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (sent == std::ssize(text)) return;
  throw ChildError(sent >= 0 || errno == EAGAIN ? "stopped reading its input" : "exited");
}

std::optional<std::string> ChildProcess::read_line(Clock::time_point deadline) {
  while (unread_.find('\n') == std::string::npos) {
    if (unread_.size() > max_line_bytes) throw ChildError("wrote a line of more than 1 MiB");
    if (!wait_readable(deadline)) return std::nullopt;
    std::array<char, 16384> bytes{};
    const auto count = recv(socket_, bytes.data(), bytes.size(), 0);
    if (count <= 0) throw ChildError("exited");
    unread_.append(bytes.data(), count);
  }
  std::string line = unread_.substr(0, unread_.find('\n'));
  unread_.erase(0, line.size() + 1);
  return line;
}

void ChildProcess::set_paused(bool paused) const { kill(-id_, paused ? SIGSTOP : SIGCONT); }

bool ChildProcess::wait_readable(Clock::time_point deadline) const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  pollfd watched = {.fd = socket_, .events = POLLIN};
  return poll(&watched, 1, left.count() > 0 ? static_cast<int>(left.count()) : 0) > 0;
}

}  // namespace stackrun::sim
