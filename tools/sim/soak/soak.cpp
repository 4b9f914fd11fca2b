#include "tools/sim/soak/soak.hpp"

#include <fmt/format.h>

#include "common/modes/catalog.hpp"
#include "tools/sim/clients/client_pool.hpp"
#include "tools/sim/soak/client_state_log.hpp"
#include "tools/sim/soak/inject_desync.hpp"
#include "tools/sim/soak/invariant_violation.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::sim {
namespace {

using session::Session;
using std::chrono::milliseconds;

constexpr int warm_up_ticks = 6 * ticks_per_second;
constexpr int fault_ticks = 24 * ticks_per_second;
constexpr int mean_ticks_between_faults = 60;
/// Longer than any outage and the time to notice it.
constexpr int recovery_ticks = 10 * ticks_per_second;
/// Longer than a quiet connection lasts and its seat is held.
constexpr int cleanup_ticks = 50 * ticks_per_second;
constexpr int first_players = 4;
constexpr int max_clients = 9;

struct Client {
  VirtualServer::Line line;
  std::optional<Session> session;
  bool garbled = false;  ///< Then its only invariant is that it does not crash.
  bool shown = false;
  int ready_asked = -1;
  int hung_ticks = 0;
};

class Soak {
 public:
  Soak(const SoakCase& chosen, ClientStateLog* state_log)
      : case_(chosen),
        state_log_(state_log),
        random_(Random{chosen.seed}.fork()),
        mode_(*modes::all_modes()[chosen.seed % modes::all_modes().size()]),
        server_(chosen.seed) {}

  SoakResult run() {
    result_.mode = mode_.name;
    try {
      open_room();
      play(warm_up_ticks);
      for (int tick = 0; tick < fault_ticks; ++tick) {
        if (random_.below(mean_ticks_between_faults) == 0) cause_fault();
        play(1);
      }
      play(recovery_ticks);
      check_recovery();
      close_room();
    } catch (const std::exception& error) {
      result_.failure = error.what();
      server_.shut_down();
    }
    result_.matches = static_cast<int>(server_.storage.played.size());
    return result_;
  }

  std::vector<wire::Replay> server_replays() const {
    std::vector<wire::Replay> replays;
    replays.reserve(server_.storage.played.size());
    for (const sim::EndedMatch& match : server_.storage.played)
      replays.push_back(wire::read_replays(match.replay_file).front());
    return replays;
  }

 private:
  void open_room() {
    const modes::Rules rules{.attack = random_.below(2),
                             .messiness_percent = 50 * random_.below(3),
                             .start_level = random_.between(1, 20),
                             .dig_lines = 4,
                             .first_to = random_.between(1, 2),
                             .teams = 2 * random_.below(2),
                             .tuning = random_.below(2),
                             .time_limit_s = 10 * random_.between(1, 3),
                             .cup_levels = random_.between(1, 2)};
    connect().create_room(mode_, rules);
    while (host().room() == nullptr) play(1);
    for (int player = 1; player < first_players; ++player) connect().join_room(host().room()->code());
  }

  Session& host() { return *clients_.front().session; }

  Session& connect() {
    const auto number = static_cast<int>(clients_.size());
    Client& client = clients_.emplace_back();
    client.line.conditions = {.rtt_ms = random_.between(0, 300), .jitter_ms = random_.between(0, 80)};
    const session::SessionOptions options{
        .name = fmt::format("Client {}", number),
        .scope = random_.percent(25) ? session::SimulationScope::shown : session::SimulationScope::checked,
        .make_bot =
            [this](const modes::Setup& setup, int seat) {
              return bots::make_bot(setup, seat, bots::stand_in_skill, random_.next());
            },
        .on_confirmed_tick =
            [this, number, &client](std::uint32_t match, int index, modes::World& world) {
              if (number == 0 && match == 1 && index == 0 && case_.desync_at_tick == world.tick().count)
                inject_desync(world);
              if (state_log_ != nullptr && !client.garbled) state_log_->record(number, match, index, world);
            }};
    client.shown = options.scope == session::SimulationScope::shown;
    return client.session.emplace(server_.dialer(client.line), options, server_.now());
  }

  void cause_fault() {
    ++result_.faults;
    Client& client = clients_[random_.below(static_cast<int>(clients_.size()))];
    const bool is_host = &client == &clients_.front();
    if (!client.session) return;
    switch (random_.below(8)) {
      case 0: return client.line.connection->cut();
      case 1: return client.line.connection->freeze(milliseconds(random_.between(100, 8000)));
      case 2: client.hung_ticks = random_.between(1, 300); return;
      case 3: return is_host ? void() : client.session.reset();
      case 4:
        if (is_host) return;
        client.garbled = true;
        return client.line.connection->garble(random_.percent(50) ? VirtualConnection::client
                                                                  : VirtualConnection::server);
      case 5:
        return host().request([&](pb::ClientMessage& message) {
          random_.percent(80) ? message.mutable_start() : message.mutable_stop();
        });
      default:
        if (std::ssize(clients_) >= max_clients) return;
        const std::vector seats(random_.below(3), modes::Seat{.team = modes::any_team});
        return connect().join_room(host().room()->code(), {.seats = seats});
    }
  }

  void play(int ticks) {
    for (int step = 0; step < ticks * VirtualServer::steps_per_tick; ++step) {
      server_.step();
      for (int number = server_.phase(); number < std::ssize(clients_);
           number += VirtualServer::steps_per_tick) {
        if (clients_[number].session) update(number);
      }
    }
    if (server_.services.metrics->room_faults > 0) throw InvariantViolation("a room ended by a fault");
  }

  void update(int number) {
    Client& client = clients_[number];
    if (client.hung_ticks > 0) {
      --client.hung_ticks;
      return;
    }
    Session& session = *client.session;
    const bool was_in_room = session.room() != nullptr;
    session.update(server_.now());
    get_ready(session, client.ready_asked);
    session::MatchClient* match = session.match();
    if (match != nullptr && client.shown) match->scene();
    if (client.garbled) return;

    if (session.stats().desyncs > 0) throw InvariantViolation(fmt::format("client {} desynced", number));
    if (was_in_room && session.room() == nullptr) {
      throw InvariantViolation(fmt::format("client {} lost its room: {}", number, session.close_reason()));
    }
    if (match != nullptr && match->results() &&
        wire::hash_worlds(match->confirmed().worlds) != server_.storage.played.at(match->number() - 1).hash) {
      throw InvariantViolation(
          fmt::format("client {} ended a match in another state than the server", number));
    }
  }

  void check_recovery() {
    for (Client& client : clients_) {
      if (!client.session || client.garbled) continue;
      result_.hashes_checked += client.session->stats().hashes_checked;
      if (client.session->status() == Session::Status::reconnecting)
        throw InvariantViolation("a client never resumed");
    }
  }

  void close_room() {
    for (Client& client : clients_) client.session.reset();
    const rooms::Metrics& metrics = *server_.services.metrics;
    for (int tick = 0; metrics.rooms > 0 || metrics.players > 0; ++tick) {
      if (tick > cleanup_ticks) throw InvariantViolation("a room or a connection outlived its players");
      play(1);
    }
    const std::vector<wire::Replay> replays = server_replays();
    for (std::size_t match = 0; match < replays.size(); ++match) {
      if (wire::hash_worlds(replays[match].end.worlds) != server_.storage.played[match].hash) {
        throw InvariantViolation("a replay ends in another state than its match");
      }
    }
  }

  SoakCase case_;
  ClientStateLog* state_log_;
  Random random_;
  const modes::Mode& mode_;
  VirtualServer server_;
  std::deque<Client> clients_;
  SoakResult result_;
};

}  // namespace

SoakResult soak(const SoakCase& chosen) {
  SoakResult result = Soak(chosen, nullptr).run();
  if (result.failure.empty()) return result;

  // Everything follows from the seed, so the failure can be played again with every state kept.
  ClientStateLog state_log;
  Soak again(chosen, &state_log);
  again.run();
  try {
    if (const std::string desync = state_log.first_desync(again.server_replays()); !desync.empty()) {
      result.failure += "; " + desync;
    }
  } catch (const wire::ReplayError& error) {
    result.failure += std::string("; ") + error.what();
  }
  return result;
}

}  // namespace stackrun::sim
