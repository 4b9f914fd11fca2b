#include "common/session/sanitize.hpp"

#include "common/text/clean.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::session {
namespace {

constexpr std::size_t max_kept_message_bytes = 512 * 1024;

#ifdef __EMSCRIPTEN__

/// A page has no reflection, and needs no guard against the one server that it talks to, whose code it is.
void sanitize_fields(google::protobuf::MessageLite& /*message*/) {}

#else

using google::protobuf::FieldDescriptor;

constexpr int max_text_characters = 400;
constexpr int max_list_entries = 2048;

/// By reflection, so that a field added to the protocol cannot be forgotten here.
void sanitize_fields(google::protobuf::Message& message) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  std::vector<const FieldDescriptor*> fields;
  reflection.ListFields(message, &fields);
  for (const FieldDescriptor* field : fields) {
    const bool is_text = field->type() == FieldDescriptor::TYPE_STRING;
    const bool is_message = field->type() == FieldDescriptor::TYPE_MESSAGE;
    if (!field->is_repeated()) {
      if (is_message) sanitize_fields(*reflection.MutableMessage(&message, field));
      if (is_text) {
        reflection.SetString(&message, field,
                             text::clean_text(reflection.GetString(message, field), max_text_characters));
      }
      continue;
    }
    const int count = reflection.FieldSize(message, field);
    if (count > max_list_entries) throw wire::ProtocolError("A list is too long.");
    for (int index = 0; index < count; ++index) {
      if (is_message) sanitize_fields(*reflection.MutableRepeatedMessage(&message, field, index));
      if (is_text) {
        const std::string text = reflection.GetRepeatedString(message, field, index);
        reflection.SetRepeatedString(&message, field, index, text::clean_text(text, max_text_characters));
      }
    }
  }
}

#endif

}  // namespace

void sanitize(pb::ServerMessage& message) {
  switch (message.body_case()) {
    // These are checked as they are decoded, and are not kept as they came.
    case pb::ServerMessage::kUpdate:
    case pb::ServerMessage::kKeyframe:
    case pb::ServerMessage::kOffer:
    case pb::ServerMessage::kTiming:
    case pb::ServerMessage::kStandings:
    case pb::ServerMessage::kSnapshot:
    case pb::ServerMessage::kLevel: return;
    default: break;
  }
  if (message.ByteSizeLong() > max_kept_message_bytes) throw wire::ProtocolError("A message is too large.");
  sanitize_fields(message);
  if (message.has_room()) {
    wire::decode_mode(message.room().game().mode());
    wire::decode(message.room().game().rules());
  }
}

}  // namespace stackrun::session
