// A program that a test runs, and that never outlives the test.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/files/scratch_folder.hpp"
#include "tools/sim/process/child_process.hpp"

namespace stackrun {

/// A program's path, and then its arguments.
using CommandLine = std::vector<std::string>;

/// Sanitizers add threads and memory of their own.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool sanitized = true;
#elif defined(__has_feature)
// NOLINTNEXTLINE(misc-redundant-expression): both are 0 in an ordinary build.
inline constexpr bool sanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
inline constexpr bool sanitized = false;
#endif

struct ProcessOptions {
  int max_descriptors = 0;    ///< 0 leaves the limit alone.
  bool unprivileged = false;  ///< Root may write anywhere, so a test that root runs becomes somebody else.
  std::string input_file = "/dev/null";
  int inherited_descriptor = -1;  ///< A descriptor that becomes the program's number 3.
};

class TestProcess {
 public:
  explicit TestProcess(CommandLine command, const ProcessOptions& options = {});

  int id() const { return child_->id(); }
  /// Standard output and standard error so far.
  std::string output() const { return folder_.read("output"); }
  std::optional<int> exit_code() { return child_->exit_code(); }
  /// The sum over its threads of a number in /proc, such as "voluntary_ctxt_switches".
  long sum_of_threads(const std::string& field) const;
  /// A number in /proc about the whole process, such as "VmHWM".
  long status(const std::string& field) const;

 private:
  ScratchFolder folder_;
  std::optional<sim::ChildProcess> child_;
};

/// The path of a system program. Throws if it is not installed.
std::string find_program(const std::string& name);

}  // namespace stackrun
