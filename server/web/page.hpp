// The files that browsers are served, held in memory so that no request reaches the disk.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace stackrun::web {

struct PageFile {
  std::string_view content_type;
  std::string plain;
  std::optional<std::string> brotli;
  std::optional<std::string> gzip;
  /// Empty for an asset, whose name changes with its content.
  std::string etag;
};

/// By the path of the request: "/" and "/assets/NAME".
using Page = std::map<std::string, PageFile, std::less<>>;

inline constexpr std::string_view index_file_name = "index.html";

/// Reads index.html and the files of known types directly in assets/, each with any .br and .gz beside it.
/// Symbolic links in the folder are left out. Throws std::runtime_error, with one sentence.
Page load_page(const std::filesystem::path& folder);

}  // namespace stackrun::web
