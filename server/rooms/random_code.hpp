// Codes that people read out and type.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stackrun::rooms {

/// `bits` are random, and suffice for a length of 13.
inline std::string random_code(std::uint64_t bits, std::size_t length) {
  // No vowels, so that a code spells nothing, and no characters that look alike.
  constexpr std::string_view alphabet = "BCDFGHJKMNPQRTVWXY346789";
  std::string code;
  for (; code.size() < length; bits /= alphabet.size()) code += alphabet[bits % alphabet.size()];
  return code;
}

}  // namespace stackrun::rooms
