// Watches a replay, with pause, speed, seek, single step and choice of player.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

/// Throws wire::ReplayError.
void watch_file(ScreenContext& context, const std::filesystem::path& file);
/// Fetches it behind a progress bar. The player may then save it.
void watch_from_server(ScreenContext& context, ServerContext& server, std::uint64_t replay_id, int seat);

}  // namespace stackrun::screens
