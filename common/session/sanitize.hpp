// Makes a server's messages safe for the rest of the client to keep and to show.
#pragma once

#include "proto/wire.pb.h"

namespace stackrun::session {

/// Cleans and shortens every text in a message that is not about play. Throws ProtocolError for a list
/// longer than any honest server sends, or for a room whose game this client does not know.
void sanitize(pb::ServerMessage& message);

}  // namespace stackrun::session
