#include "common/wire/frame.hpp"

#include <tuple>

#include <boost/range/adaptor/reversed.hpp>
#include <google/protobuf/stubs/common.h>
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif

#include "common/wire/protocol.hpp"
#include "common/wire/varint.hpp"

namespace stackrun::wire {
namespace {

/// Protobuf would print a line of its own for each message with bad UTF-8 that a peer sends.
void silence_protobuf() {
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  [[maybe_unused]] static const bool done = (absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal), true);
#else
  static const google::protobuf::LogSilencer silencer;
#endif
}

}  // namespace

std::string field_heading(std::initializer_list<int> path, std::size_t size) {
  constexpr int length_delimited = 2;
  std::string heading;
  for (const int number : boost::adaptors::reverse(path)) {
    std::string outer;
    append_varint(outer, number << 3 | length_delimited);
    append_varint(outer, heading.size() + size);
    heading.insert(0, outer);
  }
  return heading;
}

void append_frame(std::string& bytes, const google::protobuf::MessageLite& message) {
  const std::size_t size = message.ByteSizeLong();
  append_varint(bytes, size);
  bytes.resize(bytes.size() + size);
  std::ignore = message.SerializeWithCachedSizesToArray(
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
  silence_protobuf();
  if (!message.ParseFromArray(rest.data(), static_cast<int>(*size))) {
    throw ProtocolError("A message is malformed.");
  }
  bytes = rest.substr(*size);
  return true;
}

}  // namespace stackrun::wire
