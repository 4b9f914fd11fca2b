#include "server/solo/solo_server.hpp"

namespace stackrun::solo {
namespace {

constexpr int max_bots = 128;
/// A little under a tick, so that frames at 60 Hz never miss one.
constexpr net::Time bot_interval = std::chrono::milliseconds(12);

/// A browser copies the whole file whenever it has changed, so it is kept small.
store::Options store_options() {
  return {.replay_budget_bytes = std::int64_t{8} << 20, .max_matches = 5000, .own_thread = false};
}

}  // namespace

net::Pipe make_player_pipe() { return net::make_pipe(nullptr, {"127.0.0.1", std::string(64, '0')}); }

SoloServer::SoloServer(const std::filesystem::path& data_dir, rooms::LevelCatalogPtr levels,
                       std::function<net::Time()> clock)
    : store_(data_dir, store_options()),
      services_{.dispatcher = &tasks_,
                .storage = &store_,
                .bots = &bots_,
                .levels = [levels = std::move(levels)] { return levels; },
                .entropy = [this] { return random_(); },
                .clock = std::move(clock),
                .version = STACKRUN_VERSION,
                .can_pause = true},
      bots_([this] { return dial_for_bot(); }, services_, max_bots),
      lobby_(services_, 1) {
  services_.shares->set_limits({.server_bots = max_bots, .limits_own_machine = false});
}

SoloServer::~SoloServer() {
  // What the player sent last may finish a run.
  run();
  const std::string reason = "Solo play has ended.";
  lobby_.shut_down(reason);
  lobby_.shard(0).shut_down(reason);
}

void SoloServer::accept(std::unique_ptr<net::Link> link) {
  lobby_.accept(std::move(link), services_.clock(), false);
}

std::unique_ptr<net::Link> SoloServer::dial_for_bot() {
  net::Pipe pipe = net::make_pipe(nullptr);
  lobby_.accept(std::move(pipe.server), services_.clock(), true);
  return std::move(pipe.client);
}

bool SoloServer::run() {
  const net::Time now = services_.clock();
  lobby_.run(now);
  tasks_.run();
  lobby_.shard(0).run(now);
  tasks_.run();
  if (now >= bots_due_at_) {
    bots_due_at_ = now + bot_interval;
    bots_.update();
  }
  return store_.run_pending();
}

}  // namespace stackrun::solo
