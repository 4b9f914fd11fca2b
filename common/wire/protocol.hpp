// The protocol's version, the limits that both ends know, and the error for breaking them.
#pragma once

#include <chrono>
#include <cstddef>
#include <stdexcept>

namespace stackrun::wire {

inline constexpr int protocol_version = 1;

inline constexpr std::size_t max_client_frame_bytes = 16 * 1024;
/// Room for the largest level with no two neighbouring tiles alike.
inline constexpr std::size_t max_server_frame_bytes = 12 * 1024 * 1024;
inline constexpr int max_seats_per_connection = 4;
inline constexpr int max_name_characters = 20;
inline constexpr int max_chat_characters = 200;

/// How far a one-player world may fall behind its room, and how long an event may go unacknowledged.
inline constexpr int lag_allowance_ticks = 120;
/// How far past its confirmed world a client runs before it waits.
inline constexpr int max_prediction_ticks = 240;

/// How long a lost connection keeps its seat.
inline constexpr std::chrono::seconds resume_timeout{30};

/// The other side broke the protocol. The text is one sentence for a person.
struct ProtocolError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace stackrun::wire
