// What a server's operator can do to, and learn of, the people on it.
#pragma once

#include <string>
#include <vector>

namespace stackrun::rooms {

/// Somebody whom an action reached.
struct OnlinePlayer {
  std::string name;
  std::string identity;
  std::string address;
  std::string room;  ///< Empty in the lobby.
  bool bot = false;
  bool connected = true;  ///< Otherwise their place in a room is held.
  int match_tick = 0;     ///< The clock of the room's running match.
};

/// Give it to `Lobby::execute` on loop 0 and to `RoomShard::execute` on every loop.
struct AdminAction {
  enum class Kind { list, announce, kick, mute, unmute };

  Kind kind = Kind::list;
  // Whom it is for: those who match each of these that is not empty. Letter case counts.
  std::string name;
  std::string identity;
  std::string address;
  std::string text;  ///< The announcement, or the reason that a kicked player is given.

  bool reaches(const OnlinePlayer& player) const {
    return (name.empty() || name == player.name) && (identity.empty() || identity == player.identity) &&
           (address.empty() || address == player.address);
  }
};

}  // namespace stackrun::rooms
