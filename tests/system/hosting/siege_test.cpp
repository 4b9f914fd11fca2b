// Honest players beside a crowd of connections that misbehave. STACKRUN_TEST_CROWD sets the crowd's size, and
// STACKRUN_TEST_SECONDS how long it stays.
#include <cstdlib>

#include "common/core/random.hpp"
#include "tests/system/hosting/hosted.hpp"

namespace stackrun {
namespace {

using namespace std::chrono_literals;

enum class Habit { garbage, garbage_in_tls, slow_handshake, slow_frame, flood, never_reads, count };

struct Pest {
  Habit habit = Habit::garbage;
  std::unique_ptr<net::Link> link;
  std::string unsent;
  net::Time dialled_at{};
};

int from_environment(const char* name, int usual) {
  const char* const text = std::getenv(name);
  return text == nullptr ? usual : std::stoi(text);
}

class Siege : public Hosted {
 protected:
  void dial_again(Pest& pest) {
    const bool raw = pest.habit == Habit::garbage || pest.habit == Habit::slow_handshake;
    pest = {pest.habit, open_link({.from = "127.0.0.2", .tls = !raw}), "", net::steady_now()};
    if (pest.habit == Habit::slow_handshake) pest.unsent = "\x16\x03\x01\x3f\x3f";
    if (pest.habit < Habit::slow_frame) return;
    pb::ClientMessage message = hello_from({.name = "Pest"});
    // The whole state of a match, every tick, is the most that a client can have sent to it.
    if (pest.habit == Habit::never_reads) message.mutable_hello()->set_state_every_ticks(1);
    pest.unsent = wire::frame_of(message);
    if (pest.habit == Habit::slow_frame) pest.unsent += "\xff\x7f";
    if (pest.habit != Habit::never_reads) return;
    message.mutable_enter()->set_quick_play_mode("playground");
    message.mutable_enter()->mutable_seats()->add_seats();
    wire::append_frame(pest.unsent, message);
    message.set_ready(true);
    wire::append_frame(pest.unsent, message);
  }

  std::string next_bytes(Habit habit) {
    pb::ClientMessage request;
    request.set_ping(1);
    std::string bytes;
    switch (habit) {
      case Habit::slow_handshake:
      case Habit::slow_frame: return "x";
      case Habit::never_reads: return wire::frame_of(request);
      case Habit::flood:
        while (bytes.size() < 4096) wire::append_frame(bytes, request);
        return bytes;
      default:
        while (bytes.size() < 1024) bytes += static_cast<char>(random.between(0, 255));
        return bytes;
    }
  }

  void pester(Pest& pest) {
    if (!pest.link || (!pest.link->failure().empty() && net::steady_now() > pest.dialled_at + 1s))
      dial_again(pest);
    if (pest.unsent.empty()) pest.unsent = next_bytes(pest.habit);
    pest.unsent.erase(0, pest.link->write(pest.unsent));
    std::array<char, 4096> ignored{};
    if (pest.habit != Habit::never_reads) pest.link->read(ignored);
  }

  Random random{1};
};

TEST_F(Siege, HonestPlayersSeeNoDesyncOrDropAndMemoryStaysBounded) {
  const int crowd_size = from_environment("STACKRUN_TEST_CROWD", 120);
  const std::string seconds = std::to_string(from_environment("STACKRUN_TEST_SECONDS", 3));
  start({"--max-per-address=2000"});
  const long idle_kilobytes = server->status("VmHWM");
  std::deque<Process> loads;
  for (const char* mode : {"versus", "arena"}) {
    loads.emplace_back(Words{sim_program, "load", "127.0.0.1:" + std::to_string(port), "--mode", mode,
                             "--players", "8", "--room-size", "2", "--seconds", seconds, "--json"});
  }

  std::vector<Pest> crowd(crowd_size);
  for (int index = 0; index < crowd_size; ++index)
    crowd[index].habit = Habit(index % static_cast<int>(Habit::count));
  const auto timed_out = [&] { return metric("drops_total{reason=\"silent\"}") > 0; };
  wait_until([&] {
    for (Pest& pest : crowd) pester(pest);
    wait(150ms);
    return loads[0].exit_code() && loads[1].exit_code() && timed_out();
  });

  // A load fails if any of its players is dropped or desynced.
  for (Process& load : loads) EXPECT_EQ(load.exit_code(), 0) << load.output();
  EXPECT_EQ(metric("desyncs_total"), 0);
  EXPECT_GT(metric("drops_total{reason=\"flood\"}"), 0);
  EXPECT_GT(metric("drops_total{reason=\"protocol\"}"), 0);
  const long peak_kilobytes = server->status("VmHWM");
  EXPECT_TRUE(sanitized || peak_kilobytes < idle_kilobytes + 16'000 + 100 * crowd_size) << peak_kilobytes;
  RecordProperty("idle_kilobytes", std::to_string(idle_kilobytes));
  RecordProperty("peak_kilobytes", std::to_string(peak_kilobytes));
  RecordProperty("loads", loads[0].output() + loads[1].output());
  RecordProperty("metrics", http_get("/metrics"));
  EXPECT_EQ(stop(), 0);
}

}  // namespace
}  // namespace stackrun
