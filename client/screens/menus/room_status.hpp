// Tells a room's players who has dropped or left, and when the next match starts by itself.
#pragma once

#include <map>

#include "client/screens/screen.hpp"
#include "common/session/session.hpp"

namespace stackrun::screens {

/// One line at the top of the window. The session must be in a room.
void draw_room_status(Canvas& canvas, const ScreenContext& context, const session::Session& session);

/// Shows a notice when a player drops out of a running series, comes back or leaves it.
class DepartureNotifier {
 public:
  void update(ScreenContext& context, const pb::RoomState& room);

 private:
  struct Seen {
    std::string name;
    bool connected = true;
  };

  std::map<std::uint32_t, Seen> players_;  ///< By member.
};

}  // namespace stackrun::screens
