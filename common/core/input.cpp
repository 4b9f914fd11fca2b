#include "common/core/input.hpp"

#include <algorithm>

namespace stackrun {

static_assert(std::ranges::all_of(key_table,
                                  [](const KeyTraits& row) { return key_name(row.key) == row.name; }),
              "key_table needs one row for each key, in the order of the enum");

std::optional<Key> key_named(std::string_view name) {
  for (const KeyTraits& row : key_table) {
    if (row.name == name) return row.key;
  }
  return std::nullopt;
}

}  // namespace stackrun
