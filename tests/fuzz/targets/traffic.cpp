#include "tests/fuzz/targets/traffic.hpp"

#include "common/modes/catalog.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::fuzz {
namespace {

using session::Session;

constexpr int key_count = static_cast<int>(Key::release_all);
constexpr int first_press_tick = 190;
constexpr int last_tick = 300;

/// What has passed through one client's link and is not yet in a script.
struct Passed {
  std::string read;
  std::string written;
};

class Tap final : public net::Link {
 public:
  Tap(std::unique_ptr<net::Link> link, Passed& passed) : link_(std::move(link)), passed_(passed) {}

  std::size_t read(std::span<char> into) override {
    const std::size_t count = link_->read(into);
    passed_.read.append(into.data(), count);
    return count;
  }
  std::size_t write(std::string_view bytes) override {
    const std::size_t count = link_->write(bytes);
    passed_.written += bytes.substr(0, count);
    return count;
  }
  const std::string& failure() const override { return link_->failure(); }
  std::string address() const override { return link_->address(); }

 private:
  std::unique_ptr<net::Link> link_;
  Passed& passed_;
};

struct ScriptWriter {
  Script script;
  int last_step_tick = 0;

  void add(int tick, int action, std::string bytes = {}) {
    const int wait_ticks = tick - std::exchange(last_step_tick, tick);
    script.push_back(
        {static_cast<std::uint8_t>(wait_ticks), static_cast<std::uint8_t>(action), std::move(bytes)});
  }
  void add_frames(int tick, int action, std::string& bytes) {
    for (std::string frame; !(frame = take_whole_frame(bytes)).empty();) add(tick, action, frame);
  }
};

/// One of most kinds of request, so that the fuzzer has each to start from.
void make_requests(int tick, const modes::Mode& mode, Session& host, Session& friend_of_host) {
  using Message = pb::ClientMessage;
  switch (tick) {
    case 1: return host.create_room(mode, {});
    case 2: return friend_of_host.request([](Message& message) { message.mutable_list_rooms(); });
    case 6:
      return friend_of_host.join_room(host.room()->code(),
                                      mode.max_players > 1 ? session::Entry{} : session::Entry{.seats = {}});
    case 9: return host.configure(mode, {.time_limit_s = 10});
    case 10: return friend_of_host.set_ready(true);
    case 12: return host.request([](Message& message) { message.mutable_start(); });
    case 20: return friend_of_host.say("Good luck");
    case 21: return host.request([](Message& message) { message.mutable_query()->mutable_replay_list(); });
    case 250: return host.request([](Message& message) { message.set_keyframe_request(0); });
    case last_tick - 10: return friend_of_host.leave_room();
    default: return;
  }
}

Traffic record(const modes::Mode& mode) {
  sim::VirtualServer server(traffic_server_seed);
  std::array<Passed, traffic_clients> passed;
  std::deque<Session> clients;
  for (Passed& own : passed) {
    const auto dial = [&own, real = server.dialer()] { return std::make_unique<Tap>(real(), own); };
    clients.emplace_back(dial, session::SessionOptions{.name = "Seed"}, server.now());
  }
  ScriptWriter to_server;
  ScriptWriter to_client;
  Random keys{1};
  for (int tick = 0; tick <= last_tick; ++tick) {
    make_requests(tick, mode, clients[0], clients[1]);
    for (int client = 0; client < traffic_clients; ++client) {
      const int action = tick >= first_press_tick && tick % 3 == client ? keys.between(1, 2 * key_count) : 0;
      press(clients[client], static_cast<std::uint8_t>(action));
      if (client == 0 && action != 0) to_client.add(tick, action);
      clients[client].update(server.now());
      to_server.add_frames(tick, client, passed[client].written);
    }
    to_client.add_frames(tick, 0, passed[0].read);
    for (int step = 0; step < sim::VirtualServer::steps_per_tick; ++step) server.step();
  }
  server.shut_down();
  return {to_server.script, to_client.script, server.played.at(0).replay};
}

}  // namespace

const std::vector<Traffic>& recorded_traffic() {
  static const std::vector<Traffic> recordings = [] {
    std::vector<Traffic> all;
    for (const modes::Mode* mode : modes::all_modes()) all.push_back(record(*mode));
    return all;
  }();
  return recordings;
}

std::vector<std::string> seeds_from(Script Traffic::*script) {
  std::vector<std::string> seeds;
  for (const Traffic& traffic : recorded_traffic()) seeds.push_back(encode(traffic.*script));
  return seeds;
}

void press(Session& session, std::uint8_t action) {
  if (action == 0) return;
  session.press(0, Input{.key = static_cast<Key>((action - 1) / 2 % key_count), .down = action % 2 == 1});
}

}  // namespace stackrun::fuzz
