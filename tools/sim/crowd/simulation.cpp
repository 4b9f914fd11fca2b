#include "tools/sim/crowd/simulation.hpp"

#include <algorithm>

#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::sim {
namespace {

constexpr int longest_start_ticks = 300 * ticks_per_second;
constexpr double ms_per_tick = 1000.0 / ticks_per_second;

class Run {
 public:
  explicit Run(const Simulation& simulation)
      : simulation_(simulation),
        server_(simulation.plan.seed),
        crowd_(simulation.plan, [this] { return server_.dialer(simulation_.conditions); }) {}

  Outcome play() && {
    for (int tick = 0; !crowd_.all_started(); ++tick) {
      if (tick > longest_start_ticks) throw std::runtime_error("The players never started.");
      play_tick();
    }
    const std::uint64_t bytes_before = crowd_.totals().bytes_received;
    for (int tick = 1; tick <= simulation_.ticks; ++tick) {
      play_tick();
      if (simulation_.on_progress) simulation_.on_progress(tick);
    }
    outcome_.totals = crowd_.totals();
    outcome_.down_bytes_per_second = static_cast<double>(outcome_.totals.bytes_received - bytes_before) *
                                     ticks_per_second / simulation_.ticks / simulation_.plan.players;
    std::ranges::sort(leads_ticks_);
    if (!leads_ticks_.empty()) outcome_.lead_ms = leads_ticks_[leads_ticks_.size() / 2] * ms_per_tick;
    server_.shut_down();
    collect_matches();
    return outcome_;
  }

 private:
  void play_tick() {
    for (int step = 0; step < VirtualServer::steps_per_tick; ++step) {
      server_.step();
      crowd_.update(server_.now(), server_.phase(), VirtualServer::steps_per_tick);
    }
    crowd_.require_no_trouble();
    measure_lead();
    collect_matches();
  }

  /// The first player and the rooms have both just been updated, on a tick's deadline.
  void measure_lead() {
    const session::Session* first = crowd_.session_of(0);
    if (first == nullptr || first->match() == nullptr || first->match()->results()) return;
    for (const rooms::OnlinePlayer& player : server_.execute({.name = first->welcome().name()})) {
      if (player.match_tick > 0) leads_ticks_.push_back(first->match()->clock_ticks() - player.match_tick);
    }
  }

  void collect_matches() {
    for (; !server_.played.empty(); server_.played.pop_front()) {
      const rooms::PlayedMatch& match = server_.played.front();
      if (simulation_.replays != nullptr) *simulation_.replays << match.replay;
      outcome_.tally.add(wire::read_replays(match.replay).front());
    }
  }

  const Simulation& simulation_;
  VirtualServer server_;
  Crowd crowd_;
  Outcome outcome_;
  std::vector<double> leads_ticks_;
};

}  // namespace

Outcome simulate(const Simulation& simulation) { return Run(simulation).play(); }

}  // namespace stackrun::sim
