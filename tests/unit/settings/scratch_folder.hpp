// A folder that lasts as long as one test.
#pragma once

#include <filesystem>
#include <random>

namespace stackrun {

struct ScratchFolder {
  ScratchFolder() { create_directories(path); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { remove_all(path); }

  std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("stackrun-" + std::to_string(std::random_device()()));
};

}  // namespace stackrun
