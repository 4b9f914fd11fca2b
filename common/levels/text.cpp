#include "common/levels/text.hpp"

#include <locale>

#include <boost/algorithm/string/case_conv.hpp>

#include "common/text/clean.hpp"

namespace stackrun::levels {

std::string normalize_name(std::string_view name) {
  std::string key = boost::to_lower_copy(text::one_line(name), std::locale::classic());
  std::erase_if(key, [](char byte) { return byte == ' ' || byte == '-' || byte == '_'; });
  return key;
}

std::string quote(std::string_view value) {
  constexpr std::size_t shown_bytes = 60;
  return '"' + text::one_line(value.substr(0, shown_bytes)) + (value.size() > shown_bytes ? "...\"" : "\"");
}

std::string path_text(const std::filesystem::path& path) {
  const std::u8string utf8 = path.u8string();
  return text::one_line(std::string(utf8.begin(), utf8.end()));
}

}  // namespace stackrun::levels
