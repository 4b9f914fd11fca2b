// A server's leaderboards, ratings and replays, and the player's own bests and history there.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/visit.hpp"

namespace stackrun::screens {

enum class RecordsTab { bests, history, leaderboards, ratings, replays, files };

void open_records(Context& context, Visit& visit, RecordsTab tab);

}  // namespace stackrun::screens
