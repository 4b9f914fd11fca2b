// Frames: a varint length and one protobuf message.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <google/protobuf/message_lite.h>

namespace stackrun::wire {

void append_frame(std::string& bytes, const google::protobuf::MessageLite& message);
std::string frame_of(const google::protobuf::MessageLite& message);

/// Parses the frame at the front of `bytes` and removes it, or gives false while it is incomplete. Throws
/// ProtocolError for one that is malformed, or too long, as soon as its length is known.
bool take_frame(std::string_view& bytes, std::size_t max_bytes, google::protobuf::MessageLite& message);

}  // namespace stackrun::wire
