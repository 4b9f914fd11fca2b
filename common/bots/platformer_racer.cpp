// A bot that races. It waits at the start until a whole run is planned, then restarts and plays it.
#include "common/bots/platformer_bot.hpp"
#include "common/bots/platformer_route_cache.hpp"

namespace stackrun::bots {
namespace {

/// Bots that share a route set off up to this much apart, so that they do not all tie.
constexpr int max_start_delay_ticks = 45;

class Racer final : public Bot {
 public:
  Racer(int skill, std::uint64_t seed, RouteCache* routes)
      : skill_(skill), seed_(seed), routes_(routes != nullptr ? *routes : own_routes_) {}

  bool searches() const override { return &routes_ == &own_routes_; }

  void act(const modes::World& any_world, std::vector<Input>& inputs) override {
    const auto& world = any_world.as<platformer::World>();
    const platformer::Player& self = world.players[0];
    if (world.best.finish_ticks > 0 || world.compiled_level->finishes.empty()) return;
    if (!plan_) plan_ = routes_.plan_for(world.compiled_level, skill_, seed_);
    if (!plan_->done && searches()) return void(own_routes_.advance());
    if (plan_->moves.empty()) return;
    // A run that was planned cannot fail by itself, but input can be lost or come late.
    if (run_.done() || !self.alive()) {
      inputs.insert(inputs.end(), {{0, Key::release_all}, {0, Key::retry, true}, {0, Key::retry, false}});
      run_ = MovePlayer(next_run(*world.compiled_level));
      return run_.play(0, 0, inputs);
    }
    run_.play(self.controls.held, 0, inputs);
  }

 private:
  /// A route can start late only where nothing moves by itself, and is tried so only once.
  std::vector<Move> next_run(const platformer::CompiledLevel& level) {
    std::vector<Move> moves = plan_->moves;
    const bool still = level.platforms.empty() && level.walkers.empty() && level.props.empty();
    if (!std::exchange(has_run_, true) && still && plan_->seed != seed_) {
      moves.insert(moves.begin(),
                   {.ticks = static_cast<std::int16_t>(Random{seed_}.between(1, max_start_delay_ticks))});
    }
    return moves;
  }

  int skill_;
  std::uint64_t seed_;
  RouteCache own_routes_;
  RouteCache& routes_;
  std::shared_ptr<const RouteCache::Plan> plan_;
  bool has_run_ = false;
  MovePlayer run_;
};

}  // namespace

std::unique_ptr<Bot> make_racer(int skill, std::uint64_t seed, RouteCache* routes) {
  return std::make_unique<Racer>(skill, seed, routes);
}

}  // namespace stackrun::bots
