// Ids that grow with time and cannot be guessed, for matches and series.
#pragma once

#include <random>

#include "server/store/database.hpp"

namespace stackrun::store {

/// Whoever knows an id may fetch what it names, so a private one must not follow from a public one. It is a
/// count in the upper 32 bits and a secret in the lower.
inline std::int64_t make_id(std::int64_t count) {
  thread_local std::random_device secrets;
  return count << 32 | static_cast<std::uint32_t>(secrets());
}

/// The count in the table's greatest id.
inline std::int64_t last_count(Database& database, const std::string& table) {
  return database.number("SELECT max(id) FROM " + table).value_or(0) >> 32;
}

}  // namespace stackrun::store
