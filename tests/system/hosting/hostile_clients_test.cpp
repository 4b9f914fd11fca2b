// Honest players beside many connections that misbehave. STACKRUN_TEST_CROWD sets their number, and
// STACKRUN_TEST_SECONDS how long they stay.
#include <cstdlib>

#include "common/core/random.hpp"
#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

using namespace std::chrono_literals;

enum class Misbehaviour { garbage, garbage_in_tls, slow_handshake, slow_frame, flood, never_reads, count };

struct HostileClient {
  Misbehaviour misbehaviour = Misbehaviour::garbage;
  std::unique_ptr<net::Link> link;
  std::string unsent;
  net::Time dialled_at{};
};

int from_environment(const char* name, int fallback) {
  const char* const text = std::getenv(name);
  return text == nullptr ? fallback : std::stoi(text);
}

class HostileClients : public ServerTest {
 protected:
  void dial_again(HostileClient& client) {
    const bool raw =
        client.misbehaviour == Misbehaviour::garbage || client.misbehaviour == Misbehaviour::slow_handshake;
    client = {client.misbehaviour, open_link({.from = "127.0.0.2", .tls = !raw}), "", net::steady_now()};
    if (client.misbehaviour == Misbehaviour::slow_handshake) client.unsent = "\x16\x03\x01\x3f\x3f";
    if (client.misbehaviour < Misbehaviour::slow_frame) return;
    pb::ClientMessage message = hello_from({.name = "Pest"});
    // The whole state of a match, every tick, is the most that a client can have sent to it.
    if (client.misbehaviour == Misbehaviour::never_reads) message.mutable_hello()->set_state_every_ticks(1);
    client.unsent = wire::frame_of(message);
    if (client.misbehaviour == Misbehaviour::slow_frame) client.unsent += "\xff\x7f";
    if (client.misbehaviour != Misbehaviour::never_reads) return;
    message.mutable_enter()->set_quick_play_mode("playground");
    message.mutable_enter()->mutable_seats()->add_seats();
    wire::append_frame(client.unsent, message);
    message.set_ready(true);
    wire::append_frame(client.unsent, message);
  }

  std::string next_bytes(Misbehaviour misbehaviour) {
    pb::ClientMessage request;
    request.set_ping(1);
    std::string bytes;
    switch (misbehaviour) {
      case Misbehaviour::slow_handshake:
      case Misbehaviour::slow_frame: return "x";
      case Misbehaviour::never_reads: return wire::frame_of(request);
      case Misbehaviour::flood:
        while (bytes.size() < 4096) wire::append_frame(bytes, request);
        return bytes;
      default:
        while (bytes.size() < 1024) bytes += static_cast<char>(random.between(0, 255));
        return bytes;
    }
  }

  void misbehave(HostileClient& client) {
    if (!client.link || (!client.link->failure().empty() && net::steady_now() > client.dialled_at + 1s))
      dial_again(client);
    if (client.unsent.empty()) client.unsent = next_bytes(client.misbehaviour);
    client.unsent.erase(0, client.link->write(client.unsent));
    std::array<char, 4096> ignored{};
    if (client.misbehaviour != Misbehaviour::never_reads) client.link->read(ignored);
  }

  Random random{1};
};

TEST_F(HostileClients, HonestPlayersSeeNoDesyncOrDropAndMemoryStaysBounded) {
  const int client_count = from_environment("STACKRUN_TEST_CROWD", 120);
  const std::string seconds = std::to_string(from_environment("STACKRUN_TEST_SECONDS", 3));
  start({"--max-per-address=2000"});
  const long idle_kilobytes = server->status("VmHWM");
  std::deque<TestProcess> loads;
  for (const char* mode : {"versus", "arena"}) {
    loads.emplace_back(CommandLine{sim_program, "load", "127.0.0.1:" + std::to_string(port), "--mode", mode,
                                   "--players", "8", "--room-size", "2", "--seconds", seconds, "--json"});
  }

  std::vector<HostileClient> hostile_clients(client_count);
  for (int index = 0; index < client_count; ++index)
    hostile_clients[index].misbehaviour = Misbehaviour(index % static_cast<int>(Misbehaviour::count));
  const auto timed_out = [&] { return metric("drops_total{reason=\"silent\"}") > 0; };
  wait_until([&] {
    for (HostileClient& client : hostile_clients) misbehave(client);
    wait(150ms);
    return loads[0].exit_code() && loads[1].exit_code() && timed_out();
  });

  // A load fails if any of its players is dropped or desynced.
  for (TestProcess& load : loads) EXPECT_EQ(load.exit_code(), 0) << load.output();
  EXPECT_EQ(metric("desyncs_total"), 0);
  EXPECT_GT(metric("drops_total{reason=\"flood\"}"), 0);
  EXPECT_GT(metric("drops_total{reason=\"protocol\"}"), 0);
  const long peak_kilobytes = server->status("VmHWM");
  EXPECT_TRUE(sanitized || peak_kilobytes < idle_kilobytes + 16'000 + 100 * client_count) << peak_kilobytes;
  RecordProperty("idle_kilobytes", std::to_string(idle_kilobytes));
  RecordProperty("peak_kilobytes", std::to_string(peak_kilobytes));
  RecordProperty("loads", loads[0].output() + loads[1].output());
  RecordProperty("metrics", http_get("/metrics"));
  EXPECT_EQ(stop(), 0);
}

}  // namespace
}  // namespace stackrun
