// The ways to enter a room. Each opens a screen that enters, opens the room's matches as they start, and
// leaves on closing.
#pragma once

#include "client/screens/shared/room_context.hpp"

namespace stackrun::screens {

/// A game on the embedded server that starts at once.
struct SoloGame {
  GameConfig game;
  int players = 1;
  int bots = 0;
};

/// With as many bots as the mode is best with, and the player's rule set.
SoloGame usual_solo_game(const ScreenContext& context, const modes::Mode& mode);
void play_solo(ScreenContext& context, const SoloGame& solo);
void play_solo(ScreenContext& context, ServerContext& server, const SoloGame& solo);

/// With no players, to watch.
void join_room(ScreenContext& context, ServerContext& server, const std::string& code, int players = 1);
void quick_play(ScreenContext& context, ServerContext& server, const modes::Mode& mode);
void queue_ranked(ScreenContext& context, ServerContext& server);
void create_room(ScreenContext& context, ServerContext& server, const GameConfig& game,
                 const std::string& password, bool unlisted);

}  // namespace stackrun::screens
