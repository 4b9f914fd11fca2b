// Whatever clients send, no room faults, the server sends only valid messages, and its replays verify.
#include "common/wire/channel.hpp"
#include "common/wire/replay.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/fuzz/targets/traffic.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::fuzz {
namespace {

/// Long enough for a silent client to be dropped.
constexpr int max_ticks = 20 * ticks_per_second;
constexpr int max_clients = 4;
/// With this bit in its action, a step first hangs up and dials again.
constexpr int redial = 0x80;

/// Replaces searching bots, which would take most of the fuzzer's time, with the cheapest kind.
class CheapBots final : public rooms::BotSource {
 public:
  explicit CheapBots(rooms::BotSource& real) : real_(real) {}

  bool add(rooms::BotRequest request) override {
    request.skill = bots::stand_in_skill;
    return ++added_ <= 2 && real_.add(std::move(request));
  }

 private:
  rooms::BotSource& real_;
  int added_ = 0;
};

bool run_server_session(std::string_view input) {
  sim::VirtualServer server(traffic_server_seed);
  CheapBots cheap_bots(*server.services.bots);
  server.services.bots = &cheap_bots;
  std::array<sim::VirtualServer::Line, max_clients> lines;
  std::array<std::optional<wire::Channel>, max_clients> clients;
  const auto dial = [&](int client) {
    lines[client].identity = "key-" + std::to_string(client);
    clients[client].emplace(server.dialer(lines[client])(), wire::max_server_frame_bytes);
  };
  for (int client = 0; client < traffic_clients; ++client) dial(client);

  int ticks = 0;
  pb::ServerMessage message;
  const auto play = [&](int count) {
    for (; count > 0 && ticks < max_ticks; --count, ++ticks) {
      for (int step = 0; step < sim::VirtualServer::steps_per_tick; ++step) server.step();
      for (std::optional<wire::Channel>& channel : clients) {
        while (channel && channel->receive(message)) {
        }
      }
    }
  };
  for (const Step& step : decode(input)) {
    play(step.wait_ticks);
    const int client = step.action % max_clients;
    if (!clients[client] || (step.action & redial) != 0) dial(client);
    clients[client]->send_frame(step.bytes);
    clients[client]->flush();
  }
  play(4);
  const bool nobody_dropped = server.services.metrics->players == traffic_clients;
  server.shut_down();

  require(server.services.metrics->room_faults == 0, "A room ended by a fault.");
  bool played = false;
  for (const sim::EndedMatch& match : server.storage.played) {
    const wire::Replay replay = wire::read_replays(match.replay_file).front();
    require(!replay.cut_off, "A replay is cut off.");
    played = played || replay.last_tick.count > 0;
  }
  return played && nobody_dropped;
}

}  // namespace

const Target server_session = {
    .run = run_server_session,
    .seeds = [] { return seeds_from(&Traffic::to_server); },
    .message_at = message_of_type<pb::ClientMessage>,
};

}  // namespace stackrun::fuzz
