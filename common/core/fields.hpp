// Lets a state list its fields once. Keyframes, hashes and comparison all derive from that list.
#pragma once

#include <string_view>
#include <tuple>
#include <utility>

namespace stackrun {

template <auto first_version, class T>
struct FieldSince {
  T& value;
};

template <class T>
struct ContextField {
  T& value;
};

/// Marks a field that a version of a game's rules added, as in `since<Version::v2>(boost)`. Keyframes and
/// hashes of older versions leave it out, so it must not affect play under them.
template <auto first_version, class T>
constexpr FieldSince<first_version, T> since(T& field) {
  return {field};
}

/// Marks a field that the match's setup fixes, such as the level. It is neither saved nor hashed.
template <class T>
constexpr ContextField<T> context(T& field) {
  return {field};
}

template <class... Field>
constexpr std::tuple<Field...> tie_fields(Field&&... fields) {
  return {std::forward<Field>(fields)...};
}

}  // namespace stackrun

/// Put this after a struct's data members and name all of them; flatten.hpp refuses to compile a list that
/// misses one. A field is an integer, a bool, an enum with a `last` enumerator, another such struct, or a
/// std::array, std::optional, std::vector or static_vector of those. Released fields keep their order.
///
/// A struct may also define `bool valid() const`. A keyframe is refused unless it holds, so it must rule
/// out every value with which stepping or drawing would index out of bounds, overflow or loop for ever.
#define STACKRUN_FIELDS(...)                                              \
  static constexpr std::string_view field_names = #__VA_ARGS__;           \
  constexpr auto fields() { return ::stackrun::tie_fields(__VA_ARGS__); } \
  constexpr auto fields() const { return ::stackrun::tie_fields(__VA_ARGS__); }
