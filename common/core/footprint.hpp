// The memory that a piece of work will touch, so that the processor can fetch all of it at once.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "common/core/flatten.hpp"

namespace stackrun {

/// A room that has slept for a tick has left the caches. Followed one by one, its pointers cost more than its
/// game does. A footprint is only a hint: one that is incomplete or out of date is slower, and never wrong.
class Footprint {
 public:
  template <class... T>
  void add(const T&... objects) {
    (add_bytes(&objects, sizeof(T)), ...);
  }
  /// For an empty buffer, where its next element will go.
  template <class... Buffer>
  void add_contents(const Buffer&... buffers) {
    (add_bytes(buffers.data(),
               std::max<std::size_t>(buffers.size(), 1) * sizeof(typename Buffer::value_type)),
     ...);
  }
  /// What a state that lists its fields keeps outside itself.
  template <class T>
  void add_fields(const T& state) {
    if constexpr (detail::HasFields<T>) {
      std::apply([&](const auto&... field) { (add_fields(field), ...); }, state.fields());
    } else if constexpr (detail::Resizable<T>) {
      if (!state.empty()) add_contents(state);
    } else if constexpr (detail::is_context<T>) {
      if constexpr (requires { *state.value; }) add(*state.value);
    }
  }

  void clear() { lines_.clear(); }
  /// Call after the last `add`.
  void settle();
  void prefetch() const;

 private:
  void add_bytes(const void* first, std::size_t size);

  std::vector<std::uintptr_t> lines_;
};

}  // namespace stackrun
