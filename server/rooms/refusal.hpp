// How the server says no.
#pragma once

#include <stdexcept>

namespace stackrun::rooms {

/// A request that is in order but cannot be carried out. The client is told why, and stays connected.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline constexpr const char* draining_sentence = "The server is about to stop, so no new match can start.";

}  // namespace stackrun::rooms
