// What a room is made from. Each kind of room is a spec, and a room knows nothing else of its kind.
#pragma once

#include "server/rooms/game_choice.hpp"
#include "server/rooms/series.hpp"

namespace stackrun::rooms {

/// Who may make a request.
enum class Allowed { nobody, host, anybody };

struct Permissions {
  Allowed choose_game = Allowed::host;
  Allowed manage_members = Allowed::host;  ///< Add bots, kick, and pass on the host's role.
  Allowed control_match = Allowed::host;   ///< Start, stop, restart and pause.
  Allowed change_own_seats = Allowed::anybody;

  bool need_host() const;
};

enum class Start {
  when_ready,   ///< Once everybody with a seat has said so.
  when_seated,  ///< Once every reserved seat is taken, and the game has enough players.
};

/// What somebody loses by leaving for good. Either way, if too few are left to go on, those have won.
enum class Forfeit {
  round,   ///< They keep their points if they come back.
  series,  ///< They are placed last and cannot come back.
};

struct ReservedSeat {
  std::string identity;
  std::string name;  ///< For the result, should they not come.
  int team = modes::any_team;
};

struct RoomSpec {
  GameChoice game;

  std::string password;
  bool listed = true;                        ///< In the list of rooms.
  bool private_history = false;              ///< Its matches are listed only to those who played in them.
  std::vector<ReservedSeat> reserved_seats;  ///< If there are any, nobody else gets a seat.
  bool admits_spectators = true;
  Permissions permissions;

  bool host_must_play = false;  ///< The role passes from somebody who only watches to a player.
  bool quick_play = false;      ///< Quick play sends people here, and not only programs.

  Start start = Start::when_ready;
  /// Once a series could start, and two people are there or one is ready, it starts this much later whoever
  /// is ready. Those who press no key in a series are then moved to watching.
  std::optional<net::Time> ready_timeout;
  /// Nothing starts after the first series, and the room closes once it is empty.
  bool single_series = false;
  /// This long after the room opens, its first series starts without those who have not come, who forfeit it.
  /// If too few have come to play, those have won, and the room closes.
  std::optional<net::Time> no_show_timeout;
  Forfeit leaver_forfeits = Forfeit::round;
  net::Time empty_timeout{};  ///< How long it stays open with nobody in it.

  bool rated = false;  ///< A series between two profiles moves their ratings, if it was played.
  /// Called on the room's loop, once for each series, as it finishes or is stopped.
  std::function<void(const Series& series)> on_outcome;
};

/// How a room of this spec is listed before anybody has entered.
pb::RoomSummary summary_of(const std::string& code, const RoomSpec& spec);

/// A room that a player has asked for, and hosts.
RoomSpec custom_room(GameChoice game, std::string password, bool listed);
/// For a quick play that finds no room open. The game has its default rules.
RoomSpec quick_play_room(GameChoice game);
/// One duel between two players from the ranked queue.
RoomSpec ranked_room(const Services& services, std::vector<ReservedSeat> players);
/// For the operator. Its first player hosts it, and when it is empty it stays open with its first game.
RoomSpec kept_room(GameChoice game, net::Time empty_timeout);

}  // namespace stackrun::rooms
