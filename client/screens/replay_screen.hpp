// Watches a replay, with pause, speed, seek, single step and choice of player.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/visit.hpp"

namespace stackrun::screens {

/// Throws wire::ReplayError.
void watch_file(Context& context, const std::filesystem::path& file);
/// Fetches it behind a progress bar. The player may then save it.
void watch_from_server(Context& context, Visit& visit, std::uint64_t replay_id, int seat);

}  // namespace stackrun::screens
