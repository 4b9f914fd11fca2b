// Turns any state that lists its fields into a list of integers, and back.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "common/core/fields.hpp"

namespace stackrun {

using Numbers = std::vector<std::int64_t>;

namespace detail {

template <class T>
concept HasFields = requires(T& value) {
  value.fields();
};
template <class T>
concept Resizable = requires(T& value) {
  value.resize(0);
};
template <class T>
concept Scalar = std::is_integral_v<T> || std::is_enum_v<T>;

template <class T>
inline constexpr bool is_context = false;
template <class T>
inline constexpr bool is_context<ContextField<T>> = true;

template <class T>
inline constexpr bool is_versioned = false;
template <auto first_version, class T>
inline constexpr bool is_versioned<FieldSince<first_version, T>> = true;

/// For a state that is not a whole world, and so has no version of its own.
struct EveryVersion {};

/// A world's `versions()` is a tuple with the rules version of each game whose state it holds.
template <class T>
auto versions_of(const T& state) {
  if constexpr (requires { state.versions(); }) {
    return state.versions();
  } else {
    return EveryVersion{};
  }
}

template <auto first_version, class T, class Versions>
bool exists_in(const FieldSince<first_version, T>& /*field*/, const Versions& versions) {
  if constexpr (std::is_same_v<Versions, EveryVersion>) {
    return true;
  } else {
    return std::get<decltype(first_version)>(versions) >= first_version;
  }
}

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <std::size_t>
struct AnyField {
  template <class T>
  operator T() const;
};

template <class T, std::size_t... index>
constexpr bool takes_initialisers(std::index_sequence<index...> /*count*/) {
  return requires { T{AnyField<index>{}...}; };
}

/// An aggregate takes one initialiser per member, so a complete list leaves no room for another.
template <class T>
constexpr bool lists_every_field() {
  constexpr std::size_t listed = std::tuple_size_v<decltype(std::declval<T&>().fields())>;
  return std::is_aggregate_v<T> && !takes_initialisers<T>(std::make_index_sequence<listed + 1>{});
}

/// Removes and returns the first name of a list of fields, without a marker such as `since`.
std::string_view take_name(std::string_view& names);

/// Walks a state in field order. `Path` is NoPath when only the numbers matter.
template <class T, class Versions, class Path, class Sink>
void walk(const T& value, const Versions& versions, const Path& path, Sink& sink) {
  if constexpr (Scalar<T>) {
    sink(static_cast<std::int64_t>(value), path);
  } else if constexpr (HasFields<T>) {
    static_assert(lists_every_field<T>(), "STACKRUN_FIELDS must name every member of a plain struct");
    std::string_view names = T::field_names;
    std::apply([&](const auto&... field) { (walk(field, versions, path.field(names), sink), ...); },
               value.fields());
  } else if constexpr (is_versioned<T>) {
    if (exists_in(value, versions)) walk(value.value, versions, path, sink);
  } else if constexpr (is_optional<T>) {
    sink(value.has_value(), path);
    if (value) walk(*value, versions, path, sink);
  } else if constexpr (!is_context<T>) {
    if constexpr (Resizable<T>) sink(static_cast<std::int64_t>(value.size()), path);
    for (std::size_t i = 0; i < value.size(); ++i) walk(value[i], versions, path.element(i), sink);
  }
}

struct NoPath {
  static NoPath field(std::string_view& /*names*/) { return {}; }
  static NoPath element(std::size_t /*index*/) { return {}; }
};

struct TextPath {
  std::string text;
  TextPath field(std::string_view& names) const;
  TextPath element(std::size_t index) const;
};

template <Scalar T>
bool read_scalar(T& value, std::span<const std::int64_t>& numbers) {
  if (numbers.empty()) return false;
  const std::int64_t number = numbers.front();
  numbers = numbers.subspan(1);
  if constexpr (std::is_enum_v<T>) {
    if (number < 0 || number > static_cast<std::int64_t>(T::last)) return false;
  }
  value = static_cast<T>(number);
  return static_cast<std::int64_t>(value) == number;
}

template <class T, class Versions>
bool read(T& value, const Versions& versions, std::span<const std::int64_t>& numbers) {
  if constexpr (Scalar<T>) {
    return read_scalar(value, numbers);
  } else if constexpr (HasFields<T>) {
    if (!std::apply([&](auto&&... field) { return (read(field, versions, numbers) && ...); },
                    value.fields())) {
      return false;
    }
    if constexpr (requires { value.valid(); }) return value.valid();
  } else if constexpr (is_versioned<T>) {
    return !exists_in(value, versions) || read(value.value, versions, numbers);
  } else if constexpr (is_optional<T>) {
    bool present = false;
    if (!read_scalar(present, numbers)) return false;
    value.reset();
    return !present || read(value.emplace(), versions, numbers);
  } else if constexpr (!is_context<T>) {
    if constexpr (Resizable<T>) {
      std::size_t size = 0;
      if (!read_scalar(size, numbers) || size > numbers.size() || size > value.max_size()) return false;
      value.resize(size);
    }
    for (auto& element : value) {
      if (!read(element, versions, numbers)) return false;
    }
  }
  return true;
}

}  // namespace detail

template <class T>
Numbers flatten(const T& state) {
  Numbers numbers;
  numbers.reserve(256);
  auto sink = [&](std::int64_t number, detail::NoPath /*path*/) { numbers.push_back(number); };
  detail::walk(state, detail::versions_of(state), detail::NoPath{}, sink);
  return numbers;
}

/// The name of each number that `flatten` gives, such as `runners[2].speed.x`.
template <class T>
std::vector<std::string> flattened_names(const T& state) {
  std::vector<std::string> names;
  auto sink = [&](std::int64_t /*number*/, const detail::TextPath& path) { names.push_back(path.text); };
  detail::walk(state, detail::versions_of(state), detail::TextPath{}, sink);
  return names;
}

/// Replaces `state`, keeping its context. Numbers that are no valid state leave it alone and give false.
template <class T>
[[nodiscard]] bool unflatten(T& state, std::span<const std::int64_t> numbers) {
  T loaded = state;
  if (!detail::read(loaded, detail::versions_of(state), numbers) || !numbers.empty()) return false;
  state = std::move(loaded);
  return true;
}

/// Both are the same on every compiler and processor.
std::uint64_t hash_bytes(std::string_view bytes);
std::uint64_t hash_numbers(std::span<const std::int64_t> numbers);

template <class T>
std::uint64_t hash_state(const T& state) {
  return hash_numbers(flatten(state));
}

}  // namespace stackrun
