// ShellCommand on Windows.
#ifdef _WIN32

#include <system_error>

#include <windows.h>

#include "tools/sim/process/shell_command.hpp"

namespace stackrun::sim {

struct ShellCommand::Handles {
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

ShellCommand::ShellCommand(const std::string& command) : handles_(std::make_unique<Handles>()) {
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

ShellCommand::~ShellCommand() {
  set_paused(false);
  WaitForSingleObject(handles_->shell.get(), exit_timeout_ms);
}

void ShellCommand::write(std::string_view bytes) const {
  DWORD count = 0;
  if (!WriteFile(handles_->to_child.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr)) {
    throw ChildError(exited);
  }
  if (count < bytes.size()) throw ChildError(stopped_reading);
}

/// A pipe without a name cannot be waited for with a deadline, so it is polled.
std::string ShellCommand::read(Clock::time_point deadline) const {
  HANDLE pipe = handles_->from_child.get();
  DWORD count = 0;
  for (; PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) && count == 0; Sleep(1)) {
    if (Clock::now() >= deadline) return {};
  }
  Chunk bytes{};
  if (!ReadFile(pipe, bytes.data(), sizeof bytes, &count, nullptr)) throw ChildError(exited);
  return {bytes.data(), count};
}

void ShellCommand::set_paused(bool paused) const {
  handles_->limit_job(paused ? IDLE_PRIORITY_CLASS : NORMAL_PRIORITY_CLASS);
}

}  // namespace stackrun::sim

#endif
