// Somebody who spends an evening on a server, and who quits, stalls and crashes at the worst moments.
#pragma once

#include "common/session/session.hpp"
#include "tools/sim/soak/run_audit.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::sim {

enum class Pastime { sprint, race, duel, ranked, quick_play, last = quick_play };

/// What an evening's people share.
struct Venue {
  VirtualServer& server;
  RunAudit& runs;
  Tally& tally;
  std::map<Pastime, std::string> codes;  ///< Of the room that each was last seen in.
  /// By room: the latest moment at which somebody finished or quit there, to which others may react.
  std::map<std::string, net::Time> incidents;
};

class Person {
 public:
  struct Character {
    Pastime pastime = Pastime::sprint;
    bool idle = false;         ///< Enters a room, and then does nothing.
    bool ranked_only = false;  ///< For somebody's second device.
    int patience_ticks = 0;    ///< The mean time between two whims.
  };

  /// The line's identity is also the name.
  Person(Venue& venue, VirtualServer::Line line, Character character, std::uint64_t seed);

  /// Once a tick. Throws InvariantViolation if the session desyncs, or ends for no good reason.
  void update();

 private:
  /// What is kept for one match.
  struct Play {
    int match_seen = 0;
    std::optional<int> predicted_best;
    std::optional<int> confirmed_best;
    int drop_interval_ticks = 0;  ///< In a duel; 0 to press nothing.
    bool nears_finish = false;
    bool over = false;
  };
  /// Where they sat when the game crashed.
  struct LostPlace {
    std::string code;
    bool seated = false;
  };

  void connect();
  bool check_session();
  void choose_room();
  bool return_to_lost_place();
  void attend(const pb::RoomState& room);
  void follow_whim(const pb::RoomState& room);
  void act_as_host(const pb::RoomState& room);
  void play(session::MatchClient& match);
  void report_runs(const session::MatchClient& match, int seat);
  void press_keys(const modes::Mode& mode, const modes::World& world);
  /// With this chance, interrupts within so many ticks.
  void plan_interruption(int percent, int within_ticks);
  void interrupt();
  void stall();
  void crash();
  void note_incident();
  net::Time now() const { return venue_.server.now(); }
  net::Time after_ticks(int least, int most);

  Venue& venue_;
  VirtualServer::Line line_;
  Character character_;
  Random random_;
  std::optional<session::Session> session_;
  Pastime pastime_;
  Play play_;
  std::optional<LostPlace> lost_place_;
  bool chose_to_watch_ = false;
  bool is_new_session_ = false;
  int ready_asked_ = -1;
  net::Time next_choice_at_;
  net::Time interrupt_at_ = net::never;
  net::Time stalled_until_{};
  net::Time incident_seen_{};
};

}  // namespace stackrun::sim
