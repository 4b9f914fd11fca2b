// Everything that a client knows about its server, its room and its match. It has no window and no clock.
#pragma once

#include <deque>
#include <map>

#include "common/session/connection.hpp"
#include "common/session/match_client.hpp"

namespace stackrun::session {

struct SessionOptions {
  std::string name;
  std::string server_password;
  SimulationScope scope = SimulationScope::shown;
  BotMaker make_bot;  ///< If set, a bot plays each seat.
  bool labelled_bot = false;
  ConfirmedTickHook on_confirmed_tick;
  /// For a session inside the server, which is sent no levels: gives the one with this hash, or null.
  std::function<std::shared_ptr<const platformer::Level>(std::uint64_t hash)> find_level;
};

/// What to bring to a room.
struct Entry {
  std::vector<modes::Seat> seats = std::vector(1, modes::Seat{.team = modes::any_team});  ///< None to watch.
  std::string password;
  bool takes_over = false;  ///< This identity's place, even from a live connection.
};

/// Call `update` once a frame, then `press` for that frame's keys, and then draw `match()->scene()`.
/// Requests may be made at once; they wait for the connection.
class Session {
 public:
  enum class Status {
    connecting,
    online,
    reconnecting,  ///< The connection was lost in a room, and its seat is being resumed.
    closed,
  };

  Session(net::Dialer dial, const SessionOptions& options, net::Time now);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  /// Leaves any room, so that the seat is not held.
  ~Session();

  void update(net::Time now);
  /// `own_seat` counts this client's seats from 0. Keys count as held even between matches.
  void press(int own_seat, const Input& input);

  void create_room(const modes::Mode& mode, const modes::Rules& rules, const Entry& entry = {},
                   bool unlisted = false);
  void join_room(const std::string& code, const Entry& entry = {});
  void quick_play(const modes::Mode& mode, const Entry& entry = {});
  /// Waits in the ranked queue until a room is entered, a notice says why not, or `leave_room` gives up.
  void queue_ranked(const Entry& entry = {});
  void leave_room();
  void set_seats(const std::vector<modes::Seat>& seats);
  void set_ready(bool ready);
  void configure(const modes::Mode& mode, const modes::Rules& rules);
  void say(const std::string& text);
  /// Once the server agrees, `welcome()` has the name that it gave. Otherwise a notice says why not.
  void rename(const std::string& name);
  /// Any other request, as in `request([](pb::ClientMessage& message) { message.set_kick(id); })`.
  void request(const std::function<void(pb::ClientMessage&)>& fill);

  Status status() const { return status_; }
  /// One sentence, once the status is `closed`.
  const std::string& close_reason() const { return close_reason_; }
  const Connection& connection() const { return connection_; }
  const Stats& stats() const { return context_.stats; }
  const pb::Welcome& welcome() const { return welcome_; }
  /// The answer to the latest `list_rooms`.
  const std::optional<pb::RoomList>& room_list() const { return room_list_; }

  /// Null outside a room.
  const pb::RoomState* room() const { return room_ ? &*room_ : nullptr; }
  /// The times in the room's state count from here.
  net::Time room_received_at() const { return room_received_at_; }
  const pb::Member* me() const;
  bool is_host() const { return room_ && room_->host() == entered_.member(); }
  const std::deque<pb::Chat>& chat() const { return chat_; }
  /// A level of the room's mode, for a preview. The first call asks for it, and gives null until it is here.
  std::shared_ptr<const platformer::Level> level(const std::string& name);

  /// The running match, or the last one once it has results. Null if there is neither.
  MatchClient* match() { return match_.get(); }
  const MatchClient* match() const { return match_.get(); }
  /// Counts the matches that this session has seen, so that a view knows when to start afresh.
  int matches_seen() const { return matches_seen_; }
  /// Whether the last match was saved. It comes a moment after the results.
  const std::optional<pb::Receipt>& receipt() const { return receipt_; }

  /// Sentences for the player: why a request was refused, or why they are out of the room.
  std::deque<std::string> take_notices() { return std::exchange(notices_, {}); }
  /// Of the latest notice or, once the status is `closed`, of the reason for that.
  pb::RefusalCause refusal_cause() const { return refusal_cause_; }
  /// The answers to `query` requests, in order.
  std::deque<pb::Answer> take_answers() { return std::exchange(answers_, {}); }

 private:
  // session.cpp
  void receive(const pb::ServerMessage& message);
  void receive_snapshot(const pb::Snapshot& snapshot);
  void receive_room(const pb::RoomState& room);
  void receive_level(const pb::Level& level);
  void receive_refusal(const std::string& reason);
  bool may_send_input() const;
  void reconnect_if_lost();
  void forget_room();
  void close(const std::string& reason);
  // session_requests.cpp
  void enter(const Entry& entry, const std::function<void(pb::Enter&)>& choose_room);

  Connection connection_;
  MatchClient::Context context_;
  Status status_ = Status::connecting;
  std::string close_reason_;
  net::Time lost_at_{};
  net::Time next_dial_at_{};
  bool awaiting_resumed_snapshot_ = false;

  pb::Welcome welcome_;
  std::optional<pb::RoomList> room_list_;
  pb::Entered entered_;
  std::optional<pb::RoomState> room_;
  net::Time room_received_at_{};
  std::deque<pb::Chat> chat_;
  std::map<std::string, std::shared_ptr<const platformer::Level>> levels_;
  decltype(SessionOptions::find_level) find_level_;
  /// Of the latest snapshot, which the server does not send twice running.
  std::shared_ptr<const platformer::Level> snapshot_level_;
  std::uint64_t snapshot_level_hash_ = 0;
  std::unique_ptr<MatchClient> match_;
  int matches_seen_ = 0;
  std::optional<pb::Receipt> receipt_;
  std::deque<std::string> notices_;
  pb::RefusalCause refusal_cause_ = pb::OTHER_CAUSE;
  std::deque<pb::Answer> answers_;
};

}  // namespace stackrun::session
