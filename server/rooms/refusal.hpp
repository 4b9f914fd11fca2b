// The exception with which the server refuses a request.
#pragma once

#include <stdexcept>
#include <string>

#include "proto/wire.pb.h"

namespace stackrun::rooms {

/// A request that is well formed but cannot be carried out. The client is told why, and stays connected.
struct Refusal : std::runtime_error {
  explicit Refusal(const std::string& sentence, pb::RefusalCause why = pb::OTHER_CAUSE)
      : std::runtime_error(sentence), cause(why) {}

  pb::RefusalCause cause;
};

inline constexpr const char* draining_sentence = "The server is about to stop, so no new match can start.";

}  // namespace stackrun::rooms
