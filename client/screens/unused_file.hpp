// Names a file to save, so that saving never replaces another.
#pragma once

#include <filesystem>
#include <string>

namespace stackrun::screens {

/// Such as `folder/stem.png`, or `folder/stem-2.png` if that one exists. The extension has its dot.
inline std::filesystem::path unused_file(const std::filesystem::path& folder, const std::string& stem,
                                         const std::string& extension) {
  std::filesystem::path file = folder / (stem + extension);
  std::error_code unreadable;
  for (int number = 2; exists(file, unreadable); ++number) {
    file = (folder / stem).concat("-" + std::to_string(number) + extension);
  }
  return file;
}

}  // namespace stackrun::screens
