#include "common/core/footprint.hpp"

#include <algorithm>

#ifdef _MSC_VER
#include <xmmintrin.h>
#endif

namespace stackrun {
namespace {

constexpr std::uintptr_t line_bytes = 64;

}  // namespace

void Footprint::add_bytes(const void* first, std::size_t size) {
  if (first == nullptr) return;
  const auto start = reinterpret_cast<std::uintptr_t>(first);
  for (std::uintptr_t line = start - start % line_bytes; line < start + size; line += line_bytes)
    lines_.push_back(line);
}

void Footprint::settle() {
  std::ranges::sort(lines_);
  lines_.erase(std::unique(lines_.begin(), lines_.end()), lines_.end());
}

void Footprint::prefetch() const {
  for (const std::uintptr_t line : lines_) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the memory may be gone, so it is kept as a number.
    const auto* const address = reinterpret_cast<const char*>(line);
#ifdef _MSC_VER
    _mm_prefetch(address, _MM_HINT_T0);
#else
    __builtin_prefetch(address);
#endif
  }
}

}  // namespace stackrun
