// A client's part in one match: it checks the server's stream, predicts its own worlds and shows the rest.
#pragma once

#include <deque>
#include <functional>

#include "common/session/interpolation_buffer.hpp"
#include "common/session/match_clock.hpp"
#include "common/session/prediction.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/replica.hpp"

namespace stackrun::session {

/// How much work a client does on the worlds that it does not play in.
enum class SimulationScope {
  own,      ///< None: for a bot.
  checked,  ///< Simulates them and checks their hashes.
  shown,    ///< Also prepares scenes.
};

using BotMaker = std::function<std::unique_ptr<bots::Bot>(const modes::Setup& setup, int seat)>;
/// Is given a world, which it may change, after each tick that the server confirms. For tests that find
/// desyncs.
using ConfirmedTickHook = std::function<void(std::uint32_t match, int index, modes::World& world)>;

class MatchClient {
 public:
  /// What a match needs from its session, which outlives it.
  struct Context {
    SimulationScope scope = SimulationScope::shown;
    BotMaker make_bot;
    ConfirmedTickHook on_confirmed_tick;
    std::array<HeldKeys, wire::max_seats_per_connection> held;
    net::Time round_trip{};
    net::Time now{};
    Stats stats;
    std::function<void(const pb::ClientMessage&)> send;
  };

  /// `level` is the snapshot's, if that is already known.
  MatchClient(const pb::Snapshot& snapshot, std::shared_ptr<const platformer::Level> level, Context& context);

  /// Whether the snapshot is of this same match and these same seats, so that `catch_up` can take it.
  bool continues_in(const pb::Snapshot& snapshot) const;
  void catch_up(const pb::Snapshot& snapshot, bool reconnected);
  /// Takes any message about a running match. Throws ProtocolError.
  void receive(const pb::ServerMessage& message);
  /// Plays the ticks that are due. Input is sent only when `online`.
  void update(bool online);
  void press(int own_seat, const Input& input);
  /// Sends every key so far, even of the present tick, ahead of a request that ends the match.
  void send_all_input();

  /// This frame. Needs SimulationScope::shown.
  Scene scene();

  std::uint32_t number() const { return number_; }
  /// What the server has confirmed, which after the results is the final state.
  const wire::Replica& confirmed() const { return replica_; }
  /// The world of one of `own_seats`, as far as this client has played it.
  const modes::World& predicted(int seat) const {
    return tracks_[replica_.setup.mode->world_of(seat)].prediction->world();
  }
  const std::vector<int>& own_seats() const { return own_seats_; }
  const std::optional<pb::Results>& results() const { return results_; }
  bool paused() const { return paused_; }
  double clock_ticks() const { return clock_.ticks(); }

 private:
  /// What is kept for each world, beside its confirmed state.
  struct Track {
    std::optional<Prediction> prediction;
    std::optional<InterpolationBuffer> buffer;
    Cues confirmed_cues;
    bool moved = false;     ///< The confirmed state has changed since the prediction was based on it.
    bool desynced = false;  ///< A keyframe has been asked for.
  };

  void restart_track(int world);
  bool simulates(int world) const;
  Prediction::Player* find_player(int seat);
  void receive_update(std::string_view update);
  void confirm_steps(int world, int count);
  void confirm_own(Prediction& prediction, const wire::Change& change, Tick tick);
  void verify(int world, const wire::Checksum& checksum);
  void receive_keyframe(const pb::Keyframe& keyframe);
  void send_input(Prediction& prediction, Tick mark, bool at_once);

  Context& context_;
  std::uint32_t number_;
  wire::Replica replica_;
  MatchClock clock_;
  std::deque<Track> tracks_;
  std::vector<int> own_seats_;
  std::optional<pb::Results> results_;
  bool paused_ = false;
  net::Time last_shown_;
};

}  // namespace stackrun::session
