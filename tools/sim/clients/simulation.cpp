#include "tools/sim/clients/simulation.hpp"

#include <algorithm>

#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::sim {
namespace {

constexpr int start_timeout_ticks = 300 * ticks_per_second;
constexpr double ms_per_tick = 1000.0 / ticks_per_second;

class Run {
 public:
  explicit Run(const SimulationOptions& simulation)
      : simulation_(simulation),
        server_(simulation.plan.seed),
        pool_(simulation.plan, [this] { return server_.dialer(simulation_.conditions); }) {}

  SimulationResult play() && {
    for (int tick = 0; !pool_.all_started(); ++tick) {
      if (tick > start_timeout_ticks) throw std::runtime_error("The players never started.");
      play_tick();
    }
    const std::uint64_t bytes_before = pool_.totals().bytes_received;
    for (int tick = 1; tick <= simulation_.ticks; ++tick) {
      play_tick();
      if (simulation_.on_progress) simulation_.on_progress(tick);
    }
    result_.totals = pool_.totals();
    result_.down_bytes_per_second = static_cast<double>(result_.totals.bytes_received - bytes_before) *
                                    ticks_per_second / simulation_.ticks / simulation_.plan.players;
    std::ranges::sort(leads_ticks_);
    if (!leads_ticks_.empty()) result_.lead_ms = leads_ticks_[leads_ticks_.size() / 2] * ms_per_tick;
    server_.shut_down();
    collect_matches();
    return result_;
  }

 private:
  void play_tick() {
    for (int step = 0; step < VirtualServer::steps_per_tick; ++step) {
      server_.step();
      pool_.update(server_.now(), server_.phase(), VirtualServer::steps_per_tick);
    }
    pool_.throw_if_failed();
    measure_lead();
    collect_matches();
  }

  /// The first player and the rooms have both just been updated, on a tick's deadline.
  void measure_lead() {
    const session::Session* first = pool_.session_of(0);
    if (first == nullptr || first->match() == nullptr || first->match()->results()) return;
    for (const rooms::OnlinePlayer& player : server_.execute({.name = first->welcome().name()})) {
      if (player.match_tick > 0) leads_ticks_.push_back(first->match()->clock_ticks() - player.match_tick);
    }
  }

  void collect_matches() {
    for (; !server_.storage.played.empty(); server_.storage.played.pop_front()) {
      const sim::EndedMatch& match = server_.storage.played.front();
      if (simulation_.replays != nullptr) *simulation_.replays << match.replay_file;
      result_.summary.add(wire::read_replays(match.replay_file).front());
    }
  }

  const SimulationOptions& simulation_;
  VirtualServer server_;
  ClientPool pool_;
  SimulationResult result_;
  std::vector<double> leads_ticks_;
};

}  // namespace

SimulationResult simulate(const SimulationOptions& simulation) { return Run(simulation).play(); }

}  // namespace stackrun::sim
