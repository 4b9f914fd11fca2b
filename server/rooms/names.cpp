#include "server/rooms/names.hpp"

#include "common/text/clean.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::rooms {

std::string with_suffix(std::string_view name, std::string_view suffix) {
  return text::clean_text(name, wire::max_name_characters - static_cast<int>(suffix.size())).append(suffix);
}

std::string numbered_name(std::string_view name, const std::string& number) {
  return with_suffix(name, '#' + number);
}

std::string plain_name(std::string_view name) {
  while (true) {
    name = name.substr(0, name.find_last_not_of(' ') + 1);
    const std::size_t mark = name.find_last_not_of("0123456789");
    if (mark == std::string_view::npos || mark + 1 == name.size() || name[mark] != '#') break;
    name = name.substr(0, mark);
  }
  return name.empty() ? "Player" : std::string(name);
}

}  // namespace stackrun::rooms
