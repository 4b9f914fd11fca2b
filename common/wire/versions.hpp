// The versions that a client states in its Hello, and the server's check of them.
#pragma once

#include <string_view>

#include "proto/wire.pb.h"

namespace stackrun::wire {

/// States this program's protocol version, and the newest rules version of each game.
void state_versions(pb::Hello& hello);

/// Throws ProtocolError, with a sentence that says what to get, unless such a client can play on this server.
/// `release` is the server's, such as "0.2.0".
void require_compatible(const pb::Hello& hello, std::string_view release);

}  // namespace stackrun::wire
