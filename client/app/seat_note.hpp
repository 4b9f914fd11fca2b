// A file that says on which server the player has a seat, so that a game that crashed can offer it again.
#pragma once

#include <chrono>
#include <optional>

#include "common/net/address.hpp"

namespace stackrun::app {

struct SeatNote {
  net::Address server;
  std::chrono::seconds age;
};

/// A failure is ignored: the player can still join that server by hand.
void write_seat_note(const std::optional<net::Address>& server);
/// Nothing unless a note was written in the last ten minutes.
std::optional<SeatNote> read_seat_note();

}  // namespace stackrun::app
