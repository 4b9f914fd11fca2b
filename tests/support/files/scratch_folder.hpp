// A folder of a test's own, which goes away with it.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

namespace stackrun {

class ScratchFolder {
 public:
  ScratchFolder() { std::filesystem::create_directories(path_); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path_); }

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(const std::string& name) const { return (path_ / name).string(); }

  /// Gives the file's path.
  std::string write(const std::string& name, const std::string& text) const {
    std::ofstream(path_ / name, std::ios::binary) << text;
    return *this / name;
  }

  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return text.str();
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("stackrun-" + std::to_string(std::random_device()()));
};

/// The sentence that `attempt` throws, or nothing.
template <class Attempt>
std::string error_of(Attempt attempt) {
  try {
    attempt();
  } catch (const std::exception& error) {
    return error.what();
  }
  return {};
}

}  // namespace stackrun
