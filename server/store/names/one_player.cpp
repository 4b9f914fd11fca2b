// Names in a store that only one person uses, as in a browser. Nobody can be imitated there, so ICU is left
// out.
#include "server/store/name_keys.hpp"

namespace stackrun::store {

std::vector<std::string> name_keys(std::string_view name) { return {std::string(name)}; }
bool look_alike(std::string_view first, std::string_view second) { return first == second; }
bool is_blank(std::string_view name) { return name.empty(); }
bool is_reserved(std::string_view /*name*/) { return false; }
std::string unicode_version() { return "none"; }

}  // namespace stackrun::store
