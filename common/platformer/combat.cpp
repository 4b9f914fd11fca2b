// What runners do to each other: stomps, and hits with props.
#include <boost/container/static_vector.hpp>

#include "common/platformer/world_solids.hpp"
#include "common/platformer/world_steps.hpp"

namespace stackrun::platformer {
namespace {

/// Feet this far below the top of a head still count as above it.
constexpr int stomp_slack_px = 3;

bool may_harm(const World& world, int attacker, int victim) {
  const Player& target = world.players[victim];
  return world.config().combat && !target.is_protected() && world.players[attacker].team != target.team;
}

bool is_idle(const World& world, int player) {
  return world.behaviour().idle_timeout_ticks > 0 && world.players[player].active_ticks == 0;
}

/// Whether a runner has spent the tick on a floor, and so has come down on nobody.
bool stayed_on_floor(const World& world, int player, const Box& start) {
  const Body& body = world.players[player].runner.body;
  return body.box.y == start.y && WorldSolids(world, body).contact(body.box, one_down) != Surface::none;
}

/// For runners in one column. Compares how deep the feet are below the head before and after the move, so no
/// speed can pass through.
bool lands_on(const Box& upper_start, const Box& upper, const Box& lower_start, const Box& lower) {
  const int depth_before = upper_start.bottom() - lower_start.y;
  const int depth = upper.bottom() - lower.y;
  return depth_before <= stomp_slack_px && depth > std::max(depth_before, 0);
}

}  // namespace

/// Every stomp of a tick is found before any takes effect, so that no seat has the advantage.
void resolve_stomps(World& world, Cues& cues, std::span<const Box> starts) {
  boost::container::static_vector<std::pair<int, int>, max_players * max_players> stomps;
  const auto box = [&](int index) -> const Box& { return world.players[index].runner.body.box; };
  struct InPlay {
    int index;
    int x;
  };
  boost::container::static_vector<InPlay, max_players> in_play;
  for (int index = 0; index < std::ssize(starts); ++index) {
    if (world.players[index].alive() && starts[index].width > 0) in_play.push_back({index, box(index).x});
  }
  for (const auto [upper, upper_x] : in_play) {
    for (const auto [lower, lower_x] : in_play) {
      if (std::abs(upper_x - lower_x) >= runner_width_px) continue;
      if (!lands_on(starts[upper], box(upper), starts[lower], box(lower))) continue;
      if (world.behaviour().standing_runners_stomp || !stayed_on_floor(world, upper, starts[upper])) {
        stomps.emplace_back(upper, lower);
      }
    }
  }
  for (const auto& [upper, lower] : stomps) {
    const bool scores = may_harm(world, upper, lower) && !is_idle(world, upper);
    const Tuning& tuning = world.compiled_level->tuning;
    // A rise that is already faster, as off a spring, is not cut short.
    Runner& runner = world.players[upper].runner;
    bounce(runner, tuning, std::max(tuning.head_bounce_speed, -runner.body.speed.y));
    emit(world, cues, CueKind::stomp, upper, feet(box(upper)), lower);
    if (scores) kill(world, cues, lower, DeathCause::stomp, upper);
  }
}

void hit_runners(World& world, Cues& cues, const Prop& prop, const Box& reach) {
  for (int index = 0; index < std::ssize(world.players); ++index) {
    const Player& player = world.players[index];
    if (player.alive() && reach.overlaps(player.runner.body.box) && may_harm(world, prop.player, index)) {
      kill(world, cues, index, DeathCause::prop, prop.player);
    }
  }
}

}  // namespace stackrun::platformer
