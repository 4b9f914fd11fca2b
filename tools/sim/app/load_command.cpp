// stackrun-sim load: simulated clients on real sockets, against a real server.
#include <cmath>
#include <iostream>
#include <thread>

#include "common/net/sockets/network.hpp"
#include "tools/sim/app/options.hpp"
#include "tools/sim/browser/browser_link.hpp"
#include "tools/sim/clients/client_pool.hpp"

namespace stackrun::sim {
namespace {

using namespace std::chrono_literals;

/// Clients are updated in this many groups, spread over a tick, so that they do not all send at one instant.
constexpr int groups_per_tick = 8;
constexpr net::Time start_timeout = 120s;

struct LoadOptions {
  std::string address;
  ClientPlan plan{.all_check_everything = false};
  int seconds = 10;
  std::string tls = "on";
  bool browser = false;
  bool json = false;
};

/// For one client, which as a browser has a key of its own.
net::Dialer client_dialer(const net::Dialer& transport, const LoadOptions& options) {
  if (!options.browser) return transport;
  const std::string host = net::Address::parse(options.address).text();
  const std::string origin = (options.tls == "on" ? "https://" : "http://") + host;
  return [transport, request = websocket_request(host, origin),
          answer = answer_with(net::BrowserKey::make(), origin)] {
    return std::make_unique<BrowserLink>(transport(), request, answer);
  };
}

class Load {
 public:
  explicit Load(const LoadOptions& options)
      : dialer_(network_.dialer(
            net::Address::parse(options.address),
            {.tls = options.tls == "on", .trust = net::Trust::accept_any(), .as_browser = options.browser})),
        pool_(options.plan, [this, options] { return client_dialer(dialer_, options); }) {}

  ClientPool& pool() { return pool_; }
  net::Time elapsed() const { return net::steady_now() - began_; }

  void update_group() {
    const net::Time due = net::Time(std::chrono::seconds(++updates_)) / (ticks_per_second * groups_per_tick);
    std::this_thread::sleep_for(due - elapsed());
    // When behind, skip whole ticks instead of catching up.
    updates_ += (elapsed() - due) * ticks_per_second / 1s * groups_per_tick;
    network_.poll();
    pool_.update(net::steady_now(), static_cast<int>(updates_ % groups_per_tick), groups_per_tick);
  }

 private:
  net::Network network_;
  net::Dialer dialer_;
  ClientPool pool_;
  net::Time began_ = net::steady_now();
  std::int64_t updates_ = 0;
};

int run_load(const LoadOptions& options) {
  Load load(options);
  ClientPool& pool = load.pool();
  while (!pool.all_started()) {
    if (load.elapsed() > start_timeout) throw std::runtime_error("The players did not all start in time.");
    load.update_group();
    pool.throw_if_failed();
  }
  std::cerr << "all " << options.plan.players << " players are playing\n";

  const ClientPool::Totals before = pool.totals();
  const net::Time start = load.elapsed();
  Progress progress("seconds", options.seconds);
  while (load.elapsed() - start < std::chrono::seconds(options.seconds)) {
    load.update_group();
    progress((load.elapsed() - start) / 1s);
  }
  const double player_seconds =
      std::chrono::duration<double>(load.elapsed() - start).count() * options.plan.players;
  const ClientPool::Totals after = pool.totals();
  const double live_seconds =
      static_cast<double>(after.stats.live_ticks - before.stats.live_ticks) / ticks_per_second;
  print({{"players", after.connected},
         {"playing_share", std::min(1.0, std::round(1000 * live_seconds / player_seconds) / 1000)},
         {"matches_finished", after.matches_finished},
         {"hashes_checked", after.stats.hashes_checked},
         {"desyncs", after.stats.desyncs},
         {"inputs", after.stats.inputs},
         {"late_inputs", after.stats.late_inputs},
         {"silences", after.stats.silences},
         {"down_bytes_per_second",
          std::lround(static_cast<double>(after.bytes_received - before.bytes_received) / player_seconds)}},
        options.json);
  std::cout.flush();
  pool.throw_if_failed();
  return after.connected == options.plan.players && after.stats.desyncs == 0 ? 0 : 1;
}

Action configure_load(CLI::App& app) {
  auto options = std::make_shared<LoadOptions>();
  ClientPlan& plan = options->plan;
  app.option_defaults()->always_capture_default();
  app.add_option("SERVER", options->address, "HOST:PORT")->required();
  add_game_options(app, plan.mode, plan.rules);
  app.add_option("--players", plan.players, "Connections that play")->check(CLI::Range(1, 100'000));
  app.add_option("--room-size", plan.room_size, "0 for the mode's most")->check(CLI::Range(0, 128));
  app.add_option("--spectators", plan.spectators, "More connections, which watch the first room")
      ->check(CLI::Range(0, 1000));
  app.add_option("--seconds", options->seconds, "How long to measure, once all are playing")
      ->check(CLI::Range(1, 86'400));
  app.add_option("--seed", plan.seed, "For the players' moves");
  app.add_option("--tls", options->tls, "As the server has it")->check(CLI::IsMember({"on", "off"}));
  app.add_flag("--browser", options->browser, "Connect as the page does, by WebSocket and with a signature");
  app.add_option("--password", plan.server_password, "The server's")->envname("STACKRUN_PASSWORD");
  app.add_flag("--json", options->json, "Print one line of JSON");
  return [options] { return run_load(*options); };
}

const Command load_command("load", "Plays many clients against a real server and measures what they get",
                           configure_load);

}  // namespace
}  // namespace stackrun::sim
