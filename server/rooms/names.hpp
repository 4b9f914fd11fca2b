// Players' names: how they are numbered.
#pragma once

#include <string>
#include <string_view>

namespace stackrun::rooms {

/// The name is cut so that the whole stays within the limit.
std::string with_suffix(std::string_view name, std::string_view suffix);

/// A name that is numbered for the whole server ends in '#' and digits, and nobody can ask for or own one.
std::string numbered_name(std::string_view name, const std::string& number);
/// Without any such numbers at its end, and never empty.
std::string plain_name(std::string_view name);

}  // namespace stackrun::rooms
