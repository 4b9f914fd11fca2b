#include "server/rooms/names.hpp"

#include <cstdlib>
#include <memory>

#include <utf8proc.h>

#include "common/wire/protocol.hpp"
#include "common/wire/text.hpp"

namespace stackrun::rooms {

std::string with_suffix(std::string_view name, std::string_view suffix) {
  return wire::clean_text(name, wire::max_name_characters - static_cast<int>(suffix.size())).append(suffix);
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

std::string name_key(std::string_view name) {
  utf8proc_uint8_t* folded = nullptr;
  const auto size =
      utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &folded,
                   static_cast<utf8proc_option_t>(UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_STABLE));
  const std::unique_ptr<void, void (*)(void*)> owner(folded, std::free);
  return size < 0 ? std::string(name) : std::string(reinterpret_cast<const char*>(folded), size);
}

}  // namespace stackrun::rooms
