// The people in a room, and what can be done to each.
#pragma once

#include "client/screens/stay.hpp"

namespace stackrun::screens {

/// One row for each member, which opens their menu.
void list_members(Ui& ui, Rect& rows, Context& context, Stay& stay);
int seats_taken(const pb::RoomState& room);

/// The match that the room would start now, but for its level.
struct Lineup {
  modes::Setup setup;
  std::vector<int> own_seats;
};
Lineup lineup_of(const Stay& stay);

/// This window's seats, with the teams that they have now and the handling that is set now.
std::vector<modes::Seat> own_seats(const Context& context, const Stay& stay, int count);

}  // namespace stackrun::screens
