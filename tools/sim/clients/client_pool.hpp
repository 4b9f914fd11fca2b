// A pool of simulated clients that fill rooms, get ready and play match after match.
#pragma once

#include <deque>

#include "common/session/session.hpp"

namespace stackrun::sim {

struct ClientPlan {
  const modes::Mode* mode = nullptr;
  modes::Rules rules;
  int players = 2;
  int room_size = 0;   ///< At most; 0 for as many as the mode allows.
  int spectators = 0;  ///< Beside the players, all in the first room.
  int skill = bots::stand_in_skill;
  std::uint64_t seed = 1;
  /// Otherwise, in rooms of more than eight only the first player simulates every world and the rest their
  /// own.
  bool all_check_everything = true;
  std::string server_password;
};

/// Says that the session is ready, if its room is waiting for that. `last_asked` keeps it from saying so
/// twice for one match.
void get_ready(session::Session& session, int& last_asked);

class ClientPool {
 public:
  /// `dialer_for` gives each client its dialer. Throws std::invalid_argument for a plan that
  /// cannot be played.
  ClientPool(const ClientPlan& plan, std::function<net::Dialer()> dialer_for);

  /// Updates every `stride`th client from `first`. Each should be updated once a tick.
  void update(net::Time now, int first, int stride);

  /// Whether every player has begun to play.
  bool all_started() const;
  /// Throws std::runtime_error with the first reason that a client was closed or refused, if there is one.
  void throw_if_failed() const;

  struct Totals {
    session::Stats stats;
    std::uint64_t bytes_received = 0;  ///< By players, without spectators.
    int connected = 0;                 ///< Players whose connection has never been lost.
    int matches_finished = 0;
  };
  Totals totals() const;
  /// Null until that player has dialled.
  const session::Session* session_of(int player) const;

 private:
  struct Client {
    int creator = 0;  ///< The client who makes its room.
    int room_seats = 0;
    bool watches = false;
    std::unique_ptr<session::Session> session;
    bool entering = false;
    int ready_asked = -1;
    int last_result_seen = 0;
    int matches_finished = 0;
    bool dropped = false;
  };

  void connect(int index, net::Time now);
  void update(int index, net::Time now);

  ClientPlan plan_;
  std::function<net::Dialer()> dialer_for_;
  std::vector<Client> clients_;
  int connecting_ = 0;
  std::string error_;
};

}  // namespace stackrun::sim
