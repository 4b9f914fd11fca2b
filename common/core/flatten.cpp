#include "common/core/flatten.hpp"

#include <algorithm>
#include <bit>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace stackrun {

std::string_view detail::take_name(std::string_view& names) {
  names.remove_prefix(std::min(names.find_first_not_of(", "), names.size()));
  const std::string_view name = names.substr(0, names.find(','));
  names.remove_prefix(name.size());
  const std::size_t start = name.find('(') + 1;
  return name.substr(start, name.find(')') - start);
}

detail::TextPath detail::TextPath::field(std::string_view& names) const {
  return {text + (text.empty() ? "" : ".") + std::string(take_name(names))};
}

detail::TextPath detail::TextPath::element(std::size_t index) const {
  return {text + "[" + std::to_string(index) + "]"};
}

std::uint64_t hash_bytes(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t hash_numbers(std::span<const std::int64_t> numbers) {
  static_assert(std::endian::native == std::endian::little, "the hash reads the numbers' bytes");
  return XXH3_64bits(numbers.data(), numbers.size_bytes());
}

}  // namespace stackrun
