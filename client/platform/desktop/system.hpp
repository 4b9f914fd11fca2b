// What differs between Linux, macOS and Windows.
#pragma once

#include <filesystem>
#include <functional>

namespace stackrun::platform {

enum class System { windows, macos, other_unix };

#if defined(_WIN32)
inline constexpr System this_system = System::windows;
#elif defined(__APPLE__)
inline constexpr System this_system = System::macos;
#else
inline constexpr System this_system = System::other_unix;
#endif

/// Stackrun's own folder for settings. It may not exist yet.
std::filesystem::path config_folder();
/// Stackrun's own folder for levels, records and replays. It may not exist yet.
std::filesystem::path data_folder();

bool has_display();
/// Runs `work` and discards what C libraries write to the standard error stream meanwhile.
void without_error_output(const std::function<void()>& work);

}  // namespace stackrun::platform
