// Lets a state list its fields once. Keyframes, hashes and comparison all derive from that list.
#pragma once

#include <string_view>
#include <tuple>

/// Put this after a struct's data members and name all of them; flatten.hpp refuses to compile a list that
/// misses one. A field is an integer, a bool, an enum with a `last` enumerator, another such struct, or a
/// std::array, std::optional, std::vector or static_vector of those. A `std::shared_ptr<const T>` is
/// immutable context, such as the level, and is neither saved nor hashed.
///
/// A struct may also define `bool valid() const`. A keyframe is refused unless it holds, so it must rule
/// out every value with which stepping or drawing would leave an array, overflow or spin.
#define STACKRUN_FIELDS(...)                                    \
  static constexpr std::string_view field_names = #__VA_ARGS__; \
  constexpr auto fields() { return std::tie(__VA_ARGS__); }     \
  constexpr auto fields() const { return std::tie(__VA_ARGS__); }
