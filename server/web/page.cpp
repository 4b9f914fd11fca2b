#include "server/web/page.hpp"

#include <fstream>

#include <fmt/format.h>
#include <xxhash.h>

namespace stackrun::web {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_page_megabytes = 128;

const std::map<fs::path, std::string_view> content_types = {{".html", "text/html; charset=utf-8"},
                                                            {".js", "text/javascript; charset=utf-8"},
                                                            {".css", "text/css; charset=utf-8"},
                                                            {".wasm", "application/wasm"},
                                                            {".woff2", "font/woff2"},
                                                            {".ttf", "font/ttf"},
                                                            {".svg", "image/svg+xml"},
                                                            {".png", "image/png"},
                                                            {".txt", "text/plain; charset=utf-8"}};

class PageReader {
 public:
  std::optional<PageFile> read_with_encodings(const fs::path& file) {
    const auto type = content_types.find(file.extension());
    std::optional<std::string> plain = type == content_types.end() ? std::nullopt : read(file);
    if (!plain) return std::nullopt;
    return PageFile{type->second, std::move(*plain), read(fs::path(file) += ".br"),
                    read(fs::path(file) += ".gz")};
  }

 private:
  std::optional<std::string> read(const fs::path& file) {
    if (!fs::is_regular_file(fs::symlink_status(file))) return std::nullopt;
    const std::uintmax_t size = fs::file_size(file);
    total_bytes_ += size;
    if (total_bytes_ > max_page_megabytes << 20) {
      throw std::runtime_error(
          fmt::format("With {}, the page is larger than {} MiB.", file.string(), max_page_megabytes));
    }
    std::string bytes(size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
      throw std::runtime_error("Cannot read " + file.string() + ".");
    return bytes;
  }

  std::uintmax_t total_bytes_ = 0;
};

}  // namespace

Page load_page(const fs::path& folder) try {
  if (!fs::is_directory(folder))
    throw std::runtime_error("The page's folder " + folder.string() + " does not exist.");
  PageReader reader;
  std::optional<PageFile> index = reader.read_with_encodings(folder / index_file_name);
  if (!index) throw std::runtime_error("The page's folder " + folder.string() + " has no index.html.");
  // Weak, because it stands for every encoding.
  index->etag = fmt::format("W/\"{:016x}\"", XXH3_64bits(index->plain.data(), index->plain.size()));
  Page page;
  page.emplace("/", std::move(*index));
  if (!fs::is_directory(fs::symlink_status(folder / "assets"))) return page;
  for (const fs::path& file : fs::directory_iterator(folder / "assets")) {
    if (std::optional<PageFile> asset = reader.read_with_encodings(file))
      page.emplace("/assets/" + file.filename().string(), std::move(*asset));
  }
  return page;
} catch (const fs::filesystem_error& fault) {
  throw std::runtime_error("Cannot read " + fault.path1().string() + " (" + fault.code().message() + ").");
}

}  // namespace stackrun::web
