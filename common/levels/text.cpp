#include "common/levels/text.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include <boost/locale/encoding_utf.hpp>

namespace stackrun::levels {
namespace {

using boost::locale::conv::utf_to_utf;

/// Control characters, the space and the no-break space.
bool is_blank(char32_t letter) { return letter <= U' ' || (letter >= 0x7f && letter <= 0xa0); }

std::u32string letters_of(std::string_view text) {
  return utf_to_utf<char32_t>(text.data(), text.data() + text.size());
}

}  // namespace

std::string normalize_name(std::string_view text) {
  std::u32string kept;
  for (const char32_t letter : letters_of(text)) {
    if (is_blank(letter) || letter == U'-' || letter == U'_') continue;
    kept += letter >= U'A' && letter <= U'Z' ? letter - U'A' + U'a' : letter;
  }
  return utf_to_utf<char>(kept);
}

std::string one_line(std::string_view text) {
  std::u32string line;
  for (const char32_t letter : letters_of(text)) {
    if (!is_blank(letter)) {
      line += letter;
    } else if (!line.empty() && line.back() != U' ') {
      line += U' ';
    }
  }
  if (line.ends_with(U' ')) line.pop_back();
  return utf_to_utf<char>(line);
}

std::string quote(std::string_view text) {
  constexpr std::size_t shown_bytes = 60;
  return '"' + one_line(text.substr(0, shown_bytes)) + (text.size() > shown_bytes ? "...\"" : "\"");
}

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return one_line(std::string(text.begin(), text.end()));
}

int edit_distance(std::string_view a, std::string_view b) {
  std::vector<int> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    int diagonal = row[0]++;
    for (std::size_t i = 0; i < b.size(); ++i) {
      const int replaced = diagonal + (letter == b[i] ? 0 : 1);
      diagonal = row[i + 1];
      row[i + 1] = std::min({replaced, row[i] + 1, diagonal + 1});
    }
  }
  return row.back();
}

}  // namespace stackrun::levels
