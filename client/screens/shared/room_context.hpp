// The state that all the screens inside one room share.
#pragma once

#include "client/screens/shared/game_editor.hpp"
#include "client/screens/shared/key_tracker.hpp"
#include "client/screens/shared/server_context.hpp"

namespace stackrun::screens {

struct RoomContext {
  ServerContext& server;
  KeyTracker key_tracker;
  bool solo = false;  ///< There is no room to go back to: one match follows another.
  std::function<void()> leave;
  GameConfig game;  ///< The room's, decoded and checked.

  session::Session& session() const { return server.session; }
  void restart() const;
  /// Restarts on the level that follows in the room's list, which must not be empty.
  void play_next_level() const;
  void add_bots(int count, int skill) const;
};

/// A sentence if leaving would close the room for others or forfeit a series, or else nothing.
std::string cost_of_leaving(const RoomContext& room);
/// Asks first if it has a cost.
void leave_room(ScreenContext& context, RoomContext& room);

std::vector<modes::Seat> seats_for(const ScreenContext& context, int players);

}  // namespace stackrun::screens
