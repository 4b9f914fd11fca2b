#include "client/platform/desktop/system.hpp"

#include <cstdlib>

#if !defined(_WIN32) && !defined(__APPLE__)
#define STACKRUN_X11
#include <X11/Xlib.h>
#include <fcntl.h>
#include <unistd.h>
#endif

namespace stackrun::platform {
namespace {

std::filesystem::path from_environment(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr ? value : "";
}

std::filesystem::path own_folder(const char* xdg_variable, const char* below_home) {
  if (const auto chosen = from_environment(xdg_variable); chosen.is_absolute()) return chosen / "stackrun";
  if (this_system == System::windows) return from_environment("APPDATA") / "Stackrun";
  if (this_system == System::macos) return from_environment("HOME") / "Library/Application Support/Stackrun";
  return from_environment("HOME") / below_home / "stackrun";
}

}  // namespace

std::filesystem::path config_folder() { return own_folder("XDG_CONFIG_HOME", ".config"); }
std::filesystem::path data_folder() { return own_folder("XDG_DATA_HOME", ".local/share"); }

#ifdef STACKRUN_X11

bool has_display() {
  // Never closed: an X server resets, and refuses connections for a moment, when its last client leaves.
  static Display* const display = XOpenDisplay(nullptr);
  return display != nullptr;
}

void without_error_output(const std::function<void()>& work) {
  struct StderrRedirect {
    int original = dup(STDERR_FILENO);
    int nowhere = open("/dev/null", O_WRONLY);
    StderrRedirect() { dup2(nowhere, STDERR_FILENO); }
    ~StderrRedirect() {
      dup2(original, STDERR_FILENO);
      close(original);
      close(nowhere);
    }
  } const redirect;
  work();
}

#else

bool has_display() { return true; }
void without_error_output(const std::function<void()>& work) { work(); }

#endif

}  // namespace stackrun::platform
