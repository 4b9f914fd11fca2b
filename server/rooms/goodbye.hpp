// Refuses a connection that never becomes a peer.
#pragma once

#include "common/net/link.hpp"
#include "common/wire/frame.hpp"
#include "proto/wire.pb.h"

namespace stackrun::rooms {

inline void send_goodbye(net::Link& link, std::string_view reason) {
  pb::ServerMessage message;
  message.set_goodbye(std::string(reason));
  link.write(wire::frame_of(message));
}

}  // namespace stackrun::rooms
