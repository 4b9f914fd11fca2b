// Protobuf's varints, on strings.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <google/protobuf/io/coded_stream.h>

#include "common/wire/protocol.hpp"

namespace stackrun::wire {

inline constexpr std::size_t max_varint_bytes = 10;

inline void append_varint(std::string& bytes, std::uint64_t value) {
  std::array<std::uint8_t, max_varint_bytes> buffer{};
  const auto* end = google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(value, buffer.data());
  bytes.append(reinterpret_cast<const char*>(buffer.data()), end - buffer.data());
}

/// Removes the varint at the front of `bytes`, or gives nothing if it is incomplete.
inline std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
  const std::string_view front = bytes.substr(0, max_varint_bytes);
  google::protobuf::io::CodedInputStream stream(reinterpret_cast<const std::uint8_t*>(front.data()),
                                                static_cast<int>(front.size()));
  std::uint64_t value = 0;
  if (stream.ReadVarint64(&value)) {
    bytes.remove_prefix(stream.CurrentPosition());
    return value;
  }
  if (front.size() == max_varint_bytes) throw ProtocolError("A message is malformed.");
  return std::nullopt;
}

}  // namespace stackrun::wire
