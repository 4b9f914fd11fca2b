// The only calls in stackrun-sim that differ between systems.
#include "tools/sim/duel/subprocess.hpp"

#include <algorithm>
#include <array>
#include <system_error>

#ifdef _WIN32
#include <windows.h>
#else
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace stackrun::sim {
namespace {

constexpr int time_to_exit_ms = 100;
constexpr const char* exited = "exited";
constexpr const char* stopped_reading = "stopped reading its input";

using Chunk = std::array<char, 16384>;

}  // namespace

#ifdef _WIN32

struct Subprocess::Handles {
  struct Closer {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
  };
  using Handle = std::unique_ptr<void, Closer>;

  Handle job;  ///< Holds the shell and all that it starts. Closing it ends them.
  Handle shell;
  Handle to_child;
  Handle from_child;

  bool limit_job(DWORD priority) const {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_PRIORITY_CLASS;
    limits.BasicLimitInformation.PriorityClass = priority;
    return SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  }

  static bool make_pipe(Handle& read_end, Handle& write_end) {
    constexpr DWORD buffer_bytes = 256 * 1024;
    std::array<HANDLE, 2> ends{};
    if (!CreatePipe(&ends[0], &ends[1], nullptr, buffer_bytes)) return false;
    read_end.reset(ends[0]);
    write_end.reset(ends[1]);
    return true;
  }
};

Subprocess::Subprocess(const std::string& command) : handles_(std::make_unique<Handles>()) {
  const auto require = [&](bool done) {
    if (done) return;
    const auto error = static_cast<int>(GetLastError());
    throw std::system_error(error, std::system_category(), "cannot start " + command);
  };
  Handles::Handle input;
  Handles::Handle output;
  require(Handles::make_pipe(input, handles_->to_child) && Handles::make_pipe(handles_->from_child, output));
  for (HANDLE end : {input.get(), output.get()}) {
    require(SetHandleInformation(end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
  }
  DWORD mode = PIPE_NOWAIT;
  require(SetNamedPipeHandleState(handles_->to_child.get(), &mode, nullptr, nullptr));
  handles_->job.reset(CreateJobObjectA(nullptr, nullptr));
  require(handles_->job && handles_->limit_job(NORMAL_PRIORITY_CLASS));

  STARTUPINFOA streams = {.cb = sizeof streams,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = input.get(),
                          .hStdOutput = output.get(),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
  std::string line = "cmd.exe /d /s /c \"" + command + '"';
  PROCESS_INFORMATION started{};
  // Suspended, so that it starts nothing before it is in the job.
  require(CreateProcessA(nullptr, line.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr, nullptr,
                         &streams, &started));
  handles_->shell.reset(started.hProcess);
  const Handles::Handle thread(started.hThread);
  const bool joined = AssignProcessToJobObject(handles_->job.get(), started.hProcess);
  if (!joined) TerminateProcess(started.hProcess, 1);
  require(joined);
  ResumeThread(started.hThread);
}

Subprocess::~Subprocess() {
  set_paused(false);
  WaitForSingleObject(handles_->shell.get(), time_to_exit_ms);
}

void Subprocess::write(std::string_view bytes) const {
  DWORD count = 0;
  if (!WriteFile(handles_->to_child.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr)) {
    throw ChildError(exited);
  }
  if (count < bytes.size()) throw ChildError(stopped_reading);
}

/// A pipe without a name cannot be waited for with a deadline, so it is polled.
std::string Subprocess::read(Clock::time_point deadline) const {
  HANDLE pipe = handles_->from_child.get();
  DWORD count = 0;
  for (; PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) && count == 0; Sleep(1)) {
    if (Clock::now() >= deadline) return {};
  }
  Chunk bytes{};
  if (!ReadFile(pipe, bytes.data(), sizeof bytes, &count, nullptr)) throw ChildError(exited);
  return {bytes.data(), count};
}

void Subprocess::set_paused(bool paused) const {
  handles_->limit_job(paused ? IDLE_PRIORITY_CLASS : NORMAL_PRIORITY_CLASS);
}

#else

/// A socket pair stands in for two pipes, since writing to it need not raise SIGPIPE.
struct Subprocess::Handles {
  pid_t group = 0;  ///< The shell's id, and that of the group of all that it starts.
  int socket = -1;

  bool wait_readable(int wait_ms) const {
    pollfd watched = {.fd = socket, .events = POLLIN};
    return poll(&watched, 1, wait_ms) > 0;
  }
};

Subprocess::Subprocess(const std::string& command) : handles_(std::make_unique<Handles>()) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot start " + command);
  }
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  const pid_t id = fork();
  if (id == 0) {
    setpgid(0, 0);
    dup2(ends[1], STDIN_FILENO);
    dup2(ends[1], STDOUT_FILENO);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }
  const int error = errno;
  close(ends[1]);
  if (id < 0) {
    close(ends[0]);
    throw std::system_error(error, std::generic_category(), "cannot start " + command);
  }
  // Both sides set the group, so that it exists whichever runs first.
  setpgid(id, id);
  *handles_ = {id, ends[0]};
}

Subprocess::~Subprocess() {
  set_paused(false);
  handles_->wait_readable(time_to_exit_ms);
  kill(-handles_->group, SIGKILL);
  waitpid(handles_->group, nullptr, 0);
  close(handles_->socket);
}

void Subprocess::write(std::string_view bytes) const {
  const auto sent = send(handles_->socket, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (sent != std::ssize(bytes)) throw ChildError(sent >= 0 || errno == EAGAIN ? stopped_reading : exited);
}

std::string Subprocess::read(Clock::time_point deadline) const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
  if (!handles_->wait_readable(std::max(static_cast<int>(left.count()), 0))) return {};
  Chunk bytes{};
  const auto count = recv(handles_->socket, bytes.data(), bytes.size(), 0);
  if (count <= 0) throw ChildError(exited);
  return {bytes.data(), static_cast<std::size_t>(count)};
}

void Subprocess::set_paused(bool paused) const { kill(-handles_->group, paused ? SIGSTOP : SIGCONT); }

#endif

}  // namespace stackrun::sim
