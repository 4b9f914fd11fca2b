// The results screen: who won, each player's statistics, and what to do next.
#pragma once

#include "client/screens/match/chart.hpp"
#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

/// The session's match must have results, and the chart must outlive the screen.
void open_results(ScreenContext& context, RoomContext& room, const Chart& chart);

}  // namespace stackrun::screens
