// The ways into a room. Each opens the screen that gets in, follows the room's matches, and leaves.
#pragma once

#include "client/screens/stay.hpp"

namespace stackrun::screens {

/// A game on the embedded server that starts at once.
struct SoloGame {
  Game game;
  int players = 1;
  int bots = 0;
};

/// With as many bots as the mode is best with, and the player's rule set.
SoloGame usual_solo_game(const Context& context, const modes::Mode& mode);
void play_solo(Context& context, const SoloGame& solo);
void play_solo(Context& context, Visit& visit, const SoloGame& solo);

void join_room(Context& context, Visit& visit, const std::string& code, bool to_watch = false);
void quick_play(Context& context, Visit& visit, const modes::Mode& mode);
void queue_ranked(Context& context, Visit& visit);
void create_room(Context& context, Visit& visit, const Game& game, const std::string& password,
                 bool unlisted);

}  // namespace stackrun::screens
