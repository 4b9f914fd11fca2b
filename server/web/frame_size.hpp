// Finds where a WebSocket frame ends (RFC 6455, section 5.2). It checks nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace stackrun::web {

struct FrameSize {
  std::size_t header_bytes = 2;
  std::uint64_t payload_bytes = 0;
  bool is_control = false;
};

/// Of the frame at the front of `bytes`. Gives nothing while its header is incomplete.
inline std::optional<FrameSize> frame_size(std::string_view bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
  const unsigned short_length = byte(1) & 0x7FU;
  const std::size_t length_bytes = short_length < 126 ? 0 : (short_length == 126 ? 2 : 8);
  const std::size_t mask_bytes = (byte(1) & 0x80U) != 0 ? 4 : 0;
  FrameSize size{2 + length_bytes + mask_bytes, length_bytes == 0 ? short_length : 0, (byte(0) & 0x08U) != 0};
  if (bytes.size() < size.header_bytes) return std::nullopt;
  for (std::size_t index = 0; index < length_bytes; ++index)
    size.payload_bytes = size.payload_bytes << 8U | byte(2 + index);
  return size;
}

}  // namespace stackrun::web
