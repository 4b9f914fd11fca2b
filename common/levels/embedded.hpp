// The files of maps/ that the build compiles into the programs.
#pragma once

#include <span>
#include <string_view>

namespace stackrun::levels {

struct EmbeddedFile {
  std::string_view path;  ///< Relative to maps/.
  std::string_view bytes;
};

/// In the order in which CMakeLists.txt lists them.
std::span<const EmbeddedFile> embedded_files();

}  // namespace stackrun::levels
