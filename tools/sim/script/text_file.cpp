#include "tools/sim/script/text_file.hpp"

#include <fstream>

namespace stackrun::sim {

std::string read_text_file(const std::filesystem::path& file) {
  constexpr std::size_t most_bytes = 1 << 20;
  std::ifstream stream(file, std::ios::binary);
  std::string text(most_bytes + 1, '\0');
  stream.read(text.data(), std::ssize(text));
  if (!stream.is_open() || stream.bad()) throw std::runtime_error("cannot read " + file.string());
  text.resize(stream.gcount());
  if (text.size() > most_bytes) throw std::runtime_error(file.string() + " is larger than 1 MiB");
  if (text.find('\0') != std::string::npos) throw std::runtime_error(file.string() + " is not UTF-8 text");
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

std::vector<std::string> lines_of(const std::string& text) {
  constexpr const char* blank = " \t\r\n";
  std::vector<std::string> lines;
  for (std::size_t start = text.find_first_not_of(blank); start != std::string::npos;) {
    const std::size_t end = text.find_first_of("\r\n", start);
    std::string& line = lines.emplace_back(text.substr(start, end - start));
    line.resize(line.find_last_not_of(blank) + 1);
    start = text.find_first_not_of(blank, end);
  }
  return lines;
}

}  // namespace stackrun::sim
