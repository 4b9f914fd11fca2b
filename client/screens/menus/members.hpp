// The people in a room, and what can be done to each.
#pragma once

#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

/// One row for each member, which opens their menu.
void list_members(Ui& ui, Rect& rows, ScreenContext& context, RoomContext& room);
int seats_taken(const pb::RoomState& state);

/// The match that the room would start now, but for its level.
struct PlannedMatch {
  modes::Setup setup;
  std::vector<int> own_seats;
};
PlannedMatch planned_match(const RoomContext& room);

/// This window's seats, with the teams that they have now and the handling that is set now.
std::vector<modes::Seat> own_seats(const ScreenContext& context, const RoomContext& room, int count);

}  // namespace stackrun::screens
