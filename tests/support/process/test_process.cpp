#include "tests/support/process/test_process.hpp"

#include <csignal>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

namespace stackrun {
namespace {

namespace fs = std::filesystem;

constexpr int nobody = 65534;

long number_in(const fs::path& file, const std::string& field) {
  std::ifstream tokens(file);
  for (std::string token; tokens >> token;) {
    if (long number = 0; token == field + ":" && tokens >> number) return number;
  }
  throw std::runtime_error(file.string() + " has no " + field);
}

}  // namespace

TestProcess::TestProcess(CommandLine command, const ProcessOptions& options) {
  const sim::Descriptor input(open(options.input_file.c_str(), O_RDONLY | O_CLOEXEC));
  const sim::Descriptor output(
      open((folder_ / "output").c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));

  // The other user may be unable to enter the folders above the program's, so it starts from inside that one.
  const bool changes_user = options.unprivileged && geteuid() == 0;
  const fs::path program = command[0];
  const fs::path program_folder = program.parent_path();
  if (changes_user) command[0] = "." / program.filename();

  const auto confine = [&] {
    closefrom(dup2(options.inherited_descriptor, 3) == 3 ? 4 : 3);
    const auto descriptors = static_cast<rlim_t>(options.max_descriptors);
    if (const rlimit limit{descriptors, descriptors}; descriptors > 0) setrlimit(RLIMIT_NOFILE, &limit);
    if (changes_user && (chdir(program_folder.c_str()) != 0 || setuid(nobody) != 0)) return false;
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
  };
  // Settings from the developer's own shell must not reach the server.
  child_.emplace(sim::ChildProcess::Options{.command = std::move(command),
                                            .input = input.get(),
                                            .output = output.get(),
                                            .errors = output.get(),
                                            .hidden_variables = "STACKRUN_",
                                            .before_exec = confine});
}

long TestProcess::sum_of_threads(const std::string& field) const {
  long sum = 0;
  for (const auto& thread : fs::directory_iterator("/proc/" + std::to_string(id()) + "/task")) {
    sum += number_in(thread.path() / "status", field);
  }
  return sum;
}

long TestProcess::status(const std::string& field) const {
  return number_in("/proc/" + std::to_string(id()) + "/status", field);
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
