// A stay in a room: getting in, following its matches, and leaving.
#pragma once

#include "client/screens/controller.hpp"
#include "client/screens/game_editor.hpp"
#include "client/screens/visit.hpp"

namespace stackrun::screens {

/// What the screens inside a room share.
struct Stay {
  Visit& visit;
  Controller controller;
  bool solo = false;  ///< There is no room to go back to: one match follows another.
  std::function<void()> leave;
  Game game;  ///< The room's, decoded and checked.

  session::Session& session() const { return visit.session; }
  void restart() const;
  void add_bots(int count, int skill) const;
};

/// Asks first if that would close the room for others.
void leave_room(Context& context, Stay& stay);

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

std::vector<modes::Seat> seats_for(const Context& context, int players);

void join_room(Context& context, Visit& visit, const std::string& code, bool to_watch = false);
void quick_play(Context& context, Visit& visit, const modes::Mode& mode);
void queue_ranked(Context& context, Visit& visit);
void create_room(Context& context, Visit& visit, const Game& game, const std::string& password,
                 bool unlisted);

}  // namespace stackrun::screens
