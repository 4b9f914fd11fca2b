#include "common/net/small_file.hpp"

#include <fstream>
#include <random>

#include "common/net/private_file.hpp"
#include "common/text/parse.hpp"

namespace stackrun::net {

namespace fs = std::filesystem;

std::string read_small_file(const fs::path& file) {
  constexpr std::uintmax_t max_bytes = 1024 * 1024;
  const auto refusal = [&](const std::string& cause) {
    return std::runtime_error("Cannot read " + file.string() + " (" + cause + ").");
  };
  std::error_code error;
  const std::uintmax_t size = fs::file_size(file, error);
  if (error) throw refusal(error.message());
  if (size > max_bytes) throw refusal("it is over 1 MiB");
  std::string text(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw refusal(std::generic_category().message(errno));
  }
  return std::string(text::without_byte_order_mark(text));
}

void write_small_file(const fs::path& file, std::string_view text, IfPresent if_present) {
  const fs::path temporary = fs::path(file) += "." + std::to_string(std::random_device()()) + ".new";
  std::error_code error;
  try {
    if (file.has_parent_path()) fs::create_directories(file.parent_path());
    write_new_private_file(temporary, text);
    // Unlike renaming, linking never replaces a file. Some file systems cannot do it.
    if (if_present == IfPresent::keep) fs::create_hard_link(temporary, file, error);
    if (if_present == IfPresent::replace || !fs::exists(file)) fs::rename(temporary, file);
    fs::remove(temporary, error);
  } catch (const std::system_error& fault) {
    fs::remove(temporary, error);
    throw std::runtime_error("Cannot write " + file.string() + " (" + fault.code().message() + ").");
  }
}

}  // namespace stackrun::net
