// Small steps that the readers of files, options and addresses share.
#pragma once

#include <charconv>
#include <concepts>
#include <optional>
#include <string_view>

namespace stackrun::text {

/// Windows editors and PowerShell put that mark at the start of UTF-8.
constexpr std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.starts_with(mark) ? text.substr(mark.size()) : text;
}

/// Gives nothing unless all of `digits` is one decimal number that fits an `Integer`.
template <std::integral Integer>
std::optional<Integer> parse_integer(std::string_view digits) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

}  // namespace stackrun::text
