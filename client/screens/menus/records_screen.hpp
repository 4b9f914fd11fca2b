// A server's leaderboards, ratings and replays, and the player's own bests and history there.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

enum class RecordsTab { bests, history, leaderboards, ratings, replays, files };

void open_records(ScreenContext& context, ServerContext& server, RecordsTab tab);

}  // namespace stackrun::screens
