// How far a typed word is from a known one.
#pragma once

#include <string_view>

namespace stackrun::text {

/// The fewest insertions, deletions, replacements and swaps of two neighbours that turn one into the other.
int edit_distance(std::string_view first, std::string_view second);

}  // namespace stackrun::text
