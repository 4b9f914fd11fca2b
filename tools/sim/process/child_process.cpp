#ifndef _WIN32

#include "tools/sim/process/child_process.hpp"

#include <csignal>
#include <system_error>

#include <sys/wait.h>

extern char** environ;  // POSIX puts it in no header.

namespace stackrun::sim {

ChildProcess::ChildProcess(Options options) {
  std::vector<char*> arguments;
  arguments.reserve(options.command.size() + 1);
  for (std::string& argument : options.command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);

  const std::string& hidden = options.hidden_variables;
  std::vector<char*> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (hidden.empty() || !std::string_view(*entry).starts_with(hidden)) variables.push_back(*entry);
  }
  variables.push_back(nullptr);

  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "cannot start " + options.command[0]);
  // Both processes set the group, so that it exists whichever runs first.
  setpgid(id_, id_);
  if (id_ > 0) return;

  constexpr int could_not_start = 127;
  dup2(options.input, STDIN_FILENO);
  dup2(options.output, STDOUT_FILENO);
  dup2(options.errors, STDERR_FILENO);
  if (!options.before_exec || options.before_exec()) execve(arguments[0], arguments.data(), variables.data());
  _exit(could_not_start);
}

ChildProcess::~ChildProcess() {
  signal(SIGKILL);
  if (!exit_code_) waitpid(id_, nullptr, 0);
}

void ChildProcess::signal(int number) const {
  // The id of a child that has been reaped may already be another process's.
  if (!exit_code_) kill(-id_, number);
}

std::optional<int> ChildProcess::exit_code() {
  if (int status = 0; !exit_code_ && waitpid(id_, &status, WNOHANG) == id_) {
    exit_code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return exit_code_;
}

}  // namespace stackrun::sim

#endif
