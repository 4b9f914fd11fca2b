#include "common/wire/frame.hpp"

#include <google/protobuf/io/coded_stream.h>

#include "common/wire/protocol.hpp"
#include "common/wire/varint.hpp"

namespace stackrun::wire {

void append_frame(std::string& bytes, const google::protobuf::MessageLite& message) {
  const std::size_t size = message.ByteSizeLong();
  append_varint(bytes, size);
  bytes.resize(bytes.size() + size);
  message.SerializeWithCachedSizesToArray(
      reinterpret_cast<std::uint8_t*>(bytes.data() + bytes.size() - size));
}

std::string frame_of(const google::protobuf::MessageLite& message) {
  std::string bytes;
  append_frame(bytes, message);
  return bytes;
}

bool take_frame(std::string_view& bytes, std::size_t max_bytes, google::protobuf::MessageLite& message) {
  std::string_view rest = bytes;
  const std::optional<std::uint64_t> size = take_varint(rest);
  if (!size) return false;
  if (*size > max_bytes) {
    throw ProtocolError("A message of " + std::to_string(*size) + " bytes is over the limit of " +
                        std::to_string(max_bytes) + ".");
  }
  if (rest.size() < *size) return false;
  if (!message.ParseFromArray(rest.data(), static_cast<int>(*size))) {
    throw ProtocolError("A message is malformed.");
  }
  bytes = rest.substr(*size);
  return true;
}

}  // namespace stackrun::wire
