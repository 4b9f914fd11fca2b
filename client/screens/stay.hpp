// A stay in a room, as the screens inside it know it.
#pragma once

#include <map>

#include "client/screens/controller.hpp"
#include "client/screens/game_editor.hpp"
#include "client/screens/visit.hpp"

namespace stackrun::screens {

struct Stay {
  Visit& visit;
  Controller controller;
  bool solo = false;  ///< There is no room to go back to: one match follows another.
  std::function<void()> leave;
  Game game;  ///< The room's, decoded and checked.
  /// By name, as of the last results that were seen.
  std::map<std::string, int> series_points;

  session::Session& session() const { return visit.session; }
  void restart() const;
  /// Restarts on the level that follows in the room's list, which must not be empty.
  void play_next_level() const;
  void add_bots(int count, int skill) const;
};

/// Asks first if that would close the room for others.
void leave_room(Context& context, Stay& stay);

std::vector<modes::Seat> seats_for(const Context& context, int players);

}  // namespace stackrun::screens
