// Which names look alike.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stackrun::store {

/// Two names that share any key differ only in letter case, invisible characters or look-alike ones.
std::vector<std::string> name_keys(std::string_view name);
bool look_alike(std::string_view first, std::string_view second);

/// Whether nothing of it can be seen.
bool is_blank(std::string_view name);
/// Whether it looks like the server's own name, its staff's or a numbered one. Nobody can take such a name.
bool is_reserved(std::string_view name);

/// Keys may differ from one version to the next.
std::string unicode_version();

}  // namespace stackrun::store
