// What one connection's messages say of its room and its match.
#pragma once

#include <optional>

#include "common/modes/mode.hpp"
#include "common/net/time.hpp"
#include "proto/wire.pb.h"

namespace stackrun::sim {

/// Messages count when they pass the server's end of the link, so all connections share one order of events.
struct ConnectionView {
  struct Match {
    std::uint32_t number = 0;
    const modes::Mode* mode = nullptr;
    pb::Setup setup;
    std::optional<int> seat;
    net::Time tick_zero{};
    int mark = 0;
    /// It has been here since the countdown, and its input has always come well within the lag allowance.
    bool in_time = false;

    net::Time time_of(int tick) const;
    int tick_at(net::Time now) const;
  };

  std::string identity;
  std::string address;
  std::string code;  ///< Empty outside a room, and once it has asked to leave.
  std::uint32_t member = 0;
  pb::RoomState room;
  std::optional<Match> match;  ///< While one runs.

  /// A message is followed before it is audited, and what it ends is forgotten afterwards.
  void follow(const pb::ClientMessage& message, net::Time now);
  void follow(const pb::ServerMessage& message, net::Time now);
  void forget_ended(const pb::ClientMessage& message);
  void forget_ended(const pb::ServerMessage& message);

  /// Whether the message is input for its seat in the running match.
  bool is_live_input(const pb::ClientMessage& message) const;

 private:
  void forget_room();
};

/// Null if the room has no such member.
const pb::Member* find_member(const pb::RoomState& room, std::uint32_t id);

}  // namespace stackrun::sim
