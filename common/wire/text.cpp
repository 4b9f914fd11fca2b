#include "common/wire/text.hpp"

#include <algorithm>
#include <array>

#include <boost/locale/encoding_utf.hpp>

namespace stackrun::wire {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

constexpr std::array<Range, 8> unprintable = {{{0x00, 0x1F},
                                               {0x7F, 0x9F},
                                               {0xAD, 0xAD},
                                               {0x200B, 0x200B},
                                               {0x200E, 0x200F},
                                               {0x2028, 0x202E},
                                               {0x2060, 0x206F},
                                               {0xFEFF, 0xFEFF}}};

}  // namespace

std::string clean_text(std::string_view text, int max_characters) {
  using boost::locale::conv::utf_to_utf;
  std::u32string characters = utf_to_utf<char32_t>(std::string(text));
  std::erase_if(characters, [](char32_t character) {
    return std::ranges::any_of(
        unprintable, [&](Range range) { return character >= range.first && character <= range.last; });
  });
  characters.erase(0, characters.find_first_not_of(U' '));
  characters.resize(std::min<std::size_t>(characters.size(), max_characters));
  characters.erase(characters.find_last_not_of(U' ') + 1);
  return utf_to_utf<char>(characters);
}

}  // namespace stackrun::wire
