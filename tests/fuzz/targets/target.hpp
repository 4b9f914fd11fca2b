// The fuzz targets: one for each place where untrusted bytes enter the game.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <google/protobuf/message.h>

namespace stackrun::fuzz {

struct Target {
  /// Gives whether the input got as far as a valid one does. Whatever it throws is a finding.
  bool (*run)(std::string_view input) = nullptr;
  /// Valid inputs, made by the real code.
  std::vector<std::string> (*seeds)() = nullptr;
  /// For a target whose input is a script: the kind of message that each step holds.
  const google::protobuf::Message& (*message_at)(std::size_t step) = nullptr;
};

// Each is defined in the file of its name.
extern const Target frame_decoder;
extern const Target server_session;
extern const Target client_session;
extern const Target level_loader;
extern const Target replay_reader;
extern const Target http_request;
extern const Target websocket;

template <class Message>
const google::protobuf::Message& message_of_type(std::size_t /*step*/) {
  return Message::default_instance();
}

inline void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

}  // namespace stackrun::fuzz
