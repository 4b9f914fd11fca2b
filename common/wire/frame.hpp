// Frames: a varint length and one protobuf message.
#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <google/protobuf/message_lite.h>

namespace stackrun::wire {

/// Bytes that many connections can send without copying them.
using SharedBytes = std::shared_ptr<const std::string>;

/// The tags and lengths that put `size` following bytes into a nested field, whose numbers are given from the
/// outside in. Protobuf merges such a field into what the message holds so far.
std::string field_heading(std::initializer_list<int> path, std::size_t size);

void append_frame(std::string& bytes, const google::protobuf::MessageLite& message);
std::string frame_of(const google::protobuf::MessageLite& message);

/// Parses the frame at the front of `bytes` and removes it, or gives false while it is incomplete. Throws
/// ProtocolError for one that is malformed, or too long, as soon as its length is known.
bool take_frame(std::string_view& bytes, std::size_t max_bytes, google::protobuf::MessageLite& message);

}  // namespace stackrun::wire
