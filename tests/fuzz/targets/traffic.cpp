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
struct LinkBytes {
  std::string read;
  std::string written;
};

class RecordingLink final : public net::Link {
 public:
  RecordingLink(std::unique_ptr<net::Link> link, LinkBytes& recorded)
      : link_(std::move(link)), recorded_(recorded) {}

  std::size_t read(std::span<char> into) override {
    const std::size_t count = link_->read(into);
    recorded_.read.append(into.data(), count);
    return count;
  }
  std::size_t write(std::string_view bytes) override {
    const std::size_t count = link_->write(bytes);
    recorded_.written += bytes.substr(0, count);
    return count;
  }
  const std::string& failure() const override { return link_->failure(); }
  std::string address() const override { return link_->address(); }

 private:
  std::unique_ptr<net::Link> link_;
  LinkBytes& recorded_;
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
void make_requests(int tick, const modes::Mode& mode, Session& host, Session& joiner) {
  using Message = pb::ClientMessage;
  switch (tick) {
    case 1: return host.create_room(mode, {});
    case 2: return joiner.request([](Message& message) { message.mutable_list_rooms(); });
    case 3: return joiner.rename("Sprout");
    case 4: return host.request([](Message& message) { message.mutable_query()->mutable_pairing_code(); });
    case 6:
      return joiner.join_room(host.room()->code(),
                              mode.max_players > 1 ? session::Entry{} : session::Entry{.seats = {}});
    case 7: return host.rename("Sapling");
    case 8:
      return joiner.request([](Message& message) {
        message.mutable_query()->mutable_pair()->set_code("BCD-F34-GHJ");
        message.mutable_query()->mutable_pair()->set_confirmed(true);
      });
    case 9: return host.configure(mode, {.time_limit_s = 10});
    case 10: return joiner.set_ready(true);
    case 12: return host.request([](Message& message) { message.mutable_start(); });
    case 20: return joiner.say("Good luck");
    case 21: return host.request([](Message& message) { message.mutable_query()->mutable_replay_list(); });
    case 22: return host.request([](Message& message) { message.mutable_query()->mutable_devices(); });
    case 23:
      return host.request([](Message& message) { message.mutable_query()->mutable_remove_other_devices(); });
    case 250: return host.request([](Message& message) { message.set_keyframe_request(0); });
    case last_tick - 10: return joiner.leave_room();
    default: return;
  }
}

Traffic record(const modes::Mode& mode) {
  sim::VirtualServer server(traffic_server_seed);
  std::array<LinkBytes, traffic_clients> recorded;
  std::deque<Session> clients;
  for (LinkBytes& own : recorded) {
    const auto dial = [&own, real = server.dialer()] { return std::make_unique<RecordingLink>(real(), own); };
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
      to_server.add_frames(tick, client, recorded[client].written);
    }
    to_client.add_frames(tick, 0, recorded[0].read);
    for (int step = 0; step < sim::VirtualServer::steps_per_tick; ++step) server.step();
  }
  server.shut_down();
  return {to_server.script, to_client.script, server.storage.played.at(0).replay_file};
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
