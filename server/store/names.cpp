#include "server/store/names.hpp"

#include <array>

#include <boost/locale/encoding_utf.hpp>

#include "common/wire/protocol.hpp"
#include "common/wire/text.hpp"

namespace stackrun::store {
namespace {

/// Every `stride`th character from `first` to `last` is a capital, `distance` from its small letter.
struct Capitals {
  char32_t first;
  char32_t last;
  int stride;
  int distance;
};

// Keys are stored, so they must not follow the system's locale, and a change here needs a migration.
constexpr std::array<Capitals, 26> capitals = {{
    {0x41, 0x5A, 1, 32},    {0xC0, 0xD6, 1, 32},    {0xD8, 0xDE, 1, 32},   {0x100, 0x12E, 2, 1},
    {0x132, 0x136, 2, 1},   {0x139, 0x147, 2, 1},   {0x14A, 0x176, 2, 1},  {0x178, 0x178, 1, -121},
    {0x179, 0x17D, 2, 1},   {0x1A0, 0x1A4, 2, 1},   {0x1AF, 0x1AF, 1, 1},  {0x1F8, 0x21E, 2, 1},
    {0x386, 0x386, 1, 38},  {0x388, 0x38A, 1, 37},  {0x38C, 0x38C, 1, 64}, {0x38E, 0x38F, 1, 63},
    {0x391, 0x3AB, 1, 32},  {0x3C2, 0x3C2, 1, 1},   {0x400, 0x40F, 1, 80}, {0x410, 0x42F, 1, 32},
    {0x460, 0x480, 2, 1},   {0x48A, 0x4BE, 2, 1},   {0x4D0, 0x52E, 2, 1},  {0x531, 0x556, 1, 48},
    {0x1E00, 0x1E94, 2, 1}, {0x1EA0, 0x1EFE, 2, 1},
}};

char32_t small_letter(char32_t character) {
  for (const Capitals& range : capitals) {
    if (character >= range.first && character <= range.last &&
        (character - range.first) % range.stride == 0) {
      return character + range.distance;
    }
  }
  return character;
}

}  // namespace

std::string plain_name(std::string_view name) {
  while (true) {
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    const std::size_t mark = name.find_last_not_of("0123456789");
    if (mark == std::string_view::npos || mark + 1 == name.size() || name[mark] != '#') break;
    name = name.substr(0, mark);
  }
  return name.empty() ? "Player" : std::string(name);
}

std::string numbered_name(const std::string& name, const std::string& number) {
  return wire::clean_text(name, wire::max_name_characters - 1 - static_cast<int>(number.size())) + '#' +
         number;
}

std::string name_key(const std::string& name) {
  using boost::locale::conv::utf_to_utf;
  std::u32string characters = utf_to_utf<char32_t>(name);
  for (char32_t& character : characters) character = small_letter(character);
  return utf_to_utf<char>(characters);
}

}  // namespace stackrun::store
