// Players' names. A numbered one ends in '#' and digits, and nobody can ask for or own one.
#pragma once

#include <string>
#include <string_view>

namespace stackrun::store {

/// Without any numbers at its end, and never empty.
std::string plain_name(std::string_view name);

/// The name is cut so that the whole stays within the limit.
std::string numbered_name(const std::string& name, const std::string& number);

/// The same for two names that differ only in the case of Latin, Greek, Cyrillic or Armenian letters.
std::string name_key(const std::string& name);

}  // namespace stackrun::store
