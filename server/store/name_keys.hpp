// Which names look alike.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stackrun::store {

/// Two names that share any key differ only in letter case, invisible characters or look-alike ones.
std::vector<std::string> name_keys(std::string_view name);
bool look_alike(std::string_view first, std::string_view second);

}  // namespace stackrun::store
