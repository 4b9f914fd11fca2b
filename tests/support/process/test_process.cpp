#include "tests/support/process/test_process.hpp"

#include <algorithm>
#include <csignal>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace stackrun {
namespace {

namespace fs = std::filesystem;

constexpr int nobody = 65534;
constexpr int could_not_start = 127;

long number_in(const fs::path& file, const std::string& field) {
  std::ifstream tokens(file);
  for (std::string token; tokens >> token;) {
    if (long number = 0; token == field + ":" && tokens >> number) return number;
  }
  throw std::runtime_error(file.string() + " has no " + field);
}

}  // namespace

TestProcess::TestProcess(CommandLine command, const ProcessOptions& options) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& token) { return token.data(); });
  // Settings from the developer's own shell must not reach the server.
  std::vector<char*> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    if (!std::string_view(*entry).starts_with("STACKRUN_")) variables.push_back(*entry);
  }
  variables.push_back(nullptr);
  const std::string output = folder_ / "output";
  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (id_ > 0) return;

  dup2(open(options.input_file.c_str(), O_RDONLY), STDIN_FILENO);
  dup2(open(output.c_str(), O_WRONLY | O_CREAT | O_APPEND, 0600), STDOUT_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  closefrom(dup2(options.inherited_descriptor, 3) == 3 ? 4 : 3);
  // Opened first, because its folder may be closed to the other user.
  const int program = open(arguments[0], O_RDONLY | O_CLOEXEC);
  const auto descriptors = static_cast<rlim_t>(options.max_descriptors);
  if (const rlimit limit{descriptors, descriptors}; descriptors > 0) setrlimit(RLIMIT_NOFILE, &limit);
  if (options.unprivileged && geteuid() == 0 && setuid(nobody) != 0) _exit(could_not_start);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  fexecve(program, arguments.data(), variables.data());
  _exit(could_not_start);
}

TestProcess::~TestProcess() {
  if (exit_code()) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::optional<int> TestProcess::exit_code() {
  if (int how = 0; !exit_code_ && waitpid(id_, &how, WNOHANG) == id_) {
    exit_code_ = WIFEXITED(how) ? WEXITSTATUS(how) : 128 + WTERMSIG(how);
  }
  return exit_code_;
}

long TestProcess::sum_of_threads(const std::string& field) const {
  long sum = 0;
  for (const auto& thread : fs::directory_iterator("/proc/" + std::to_string(id_) + "/task")) {
    sum += number_in(thread.path() / "status", field);
  }
  return sum;
}

long TestProcess::status(const std::string& field) const {
  return number_in("/proc/" + std::to_string(id_) + "/status", field);
}

std::string find_program(const std::string& name) {
  const char* const path = std::getenv("PATH");
  std::istringstream folders(std::string(path == nullptr ? "" : path) + ":/usr/sbin");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (std::error_code closed; fs::exists(fs::path(folder) / name, closed)) return fs::path(folder) / name;
  }
  throw std::runtime_error(name + " is not installed; ./dev test installs it.");
}

}  // namespace stackrun
