#include "common/platformer/world.hpp"

#include <array>

#include "common/core/flatten.hpp"
#include "common/platformer/tiles.hpp"
#include "common/platformer/world_steps.hpp"

namespace stackrun::platformer {
namespace {

bool is_index(int index, std::size_t size) { return index >= 0 && static_cast<std::size_t>(index) < size; }
bool is_duration(int ticks) { return ticks >= 0 && Tick{ticks}.valid(); }

void start_run(World& world, Cues& cues) {
  Player& racer = world.players.front();
  racer = {.life = Life::dead, .controls = racer.controls};
  world.clock_ticks = 0;
  world.run = {};
  world.coin_bits.clear();
  reset_level_parts(world);
  spawn(world, cues, 0, SpawnReason::start);
}

void leave(World& world, int player) {
  world.players[player] = {};
  for (Prop& prop : world.props) {
    if (prop.player != player) continue;
    prop.player = nobody;
    if (prop.state != PropState::lost) prop.state = PropState::loose;
  }
}

/// A team's points outlast any one of its players, but a newcomer does not inherit a deserted team's.
void join(World& world, Cues& cues, int player, int team) {
  world.players.resize(std::max<std::size_t>(world.players.size(), player + 1));
  world.team_scores.resize(std::max<std::size_t>(world.team_scores.size(), team + 1));
  leave(world, player);
  const auto is_mate = [&](const Player& other) { return other.life != Life::absent && other.team == team; };
  if (std::ranges::none_of(world.players, is_mate)) world.team_scores[team] = 0;
  world.players[player] = {.life = Life::dead, .team = static_cast<std::uint8_t>(team)};
  spawn(world, cues, player, SpawnReason::start);
}

bool valid_prop(const World& world, const Prop& prop, const PropStart& start) {
  const bool owned = prop.state == PropState::held || prop.state == PropState::thrown;
  return prop.kind == start.kind && prop.body.box.width == start.box.width &&
         prop.body.box.height == start.box.height && (!owned || is_index(prop.player, world.players.size()));
}

bool valid_times(const RunTimes& times, const CompiledLevel& compiled_level) {
  return is_duration(times.finish_ticks) && times.splits.size() <= compiled_level.checkpoints.size() &&
         std::ranges::all_of(times.splits, is_duration);
}

}  // namespace

World make_world(std::shared_ptr<const CompiledLevel> compiled_level, Tick start, std::optional<Tick> end) {
  World world = {.compiled_level = std::move(compiled_level), .tick = start, .end = end};
  reset_level_parts(world);
  if (world.config().time_trial) {
    Cues ignored;
    join(world, ignored, 0, 0);
  }
  return world;
}

void World::apply(const Event& event, Cues& cues) {
  const int first = event.args[0];
  const bool shared = !config().time_trial;
  switch (static_cast<EventKind>(event.kind)) {
    case EventKind::join:
      if (shared && is_index(first, max_players) && is_index(event.args[1], max_players)) {
        join(*this, cues, first, event.args[1]);
      }
      break;
    case EventKind::leave:
      if (shared && is_index(first, players.size())) leave(*this, first);
      break;
    case EventKind::set_end:
      if (Tick{first}.valid()) end = Tick{first};
  }
}

void World::apply(const Input& input, Cues& cues) {
  if (input.player >= players.size() || players[input.player].life == Life::absent || over()) return;
  Player& player = players[input.player];
  if (input.key == Key::pointer) {
    player.pointer = {std::clamp(input.at.x, -max_pointer_distance, max_pointer_distance),
                      std::clamp(input.at.y, -max_pointer_distance, max_pointer_distance)};
  } else if (player.controls.apply(input) && input.key == Key::retry && config().time_trial) {
    start_run(*this, cues);
  }
}

void World::step(Cues& cues) {
  if (!over()) {
    ++clock_ticks;
    step_level_parts(*this, cues);
    move_platforms(*this, cues);
    if (players.size() == 1) {
      step_player(*this, cues, 0);
    } else {
      std::array<Box, max_players> starts;
      for (int index = 0; index < std::ssize(players); ++index) {
        if (players[index].alive()) starts[index] = players[index].runner.body.box;
        step_player(*this, cues, index);
      }
      resolve_stomps(*this, cues, std::span(starts).first(players.size()));
    }
    step_props(*this, cues);
  }
  ++tick;
}

bool World::over() const {
  const int limit = compiled_level->config.score_limit;
  return (end && tick >= *end) ||
         (limit > 0 && std::ranges::any_of(team_scores, [&](int score) { return score >= limit; }));
}

std::uint64_t World::player_hash(int player) const {
  return is_index(player, players.size()) ? hash_state(players[player].runner) : 0;
}

std::vector<Point> World::positions() const {
  std::vector<Point> corners;
  corners.reserve(players.size() + props.size() + compiled_level->walkers.size());
  const auto add = [&](const Box& box) { corners.push_back({box.x, box.y}); };
  for (const Player& player : players) add(player.runner.body.box);
  for (const Prop& prop : props) add(prop.body.box);
  for (const Mover& walker : compiled_level->walkers) add(walker.box_at(clock_ticks));
  return corners;
}

bool Player::valid() const {
  const auto within = [](int px, Point at) { return Box{0, 0, 1, 1}.grown(px).contains(at); };
  return within(max_pointer_distance, pointer) &&
         within(max_distance_px / 2, last_safe_place.value_or(Point{})) &&
         within(max_distance_px / 2, checkpoint_fallback.value_or(Point{}));
}

bool World::valid() const {
  const auto valid_player = [&](const Player& player) {
    return player.team < team_scores.size() && player.checkpoint < std::ssize(compiled_level->checkpoints);
  };
  const auto valid_crumble = [&](const Crumble& crumble) {
    return level().tile_at(crumble.cell.x, crumble.cell.y) == Tile::crumble;
  };
  const auto valid_walker = [&](const StompedWalker& walker) {
    return walker.index < compiled_level->walkers.size();
  };
  const auto valid_pair = [&](const Prop& prop, const PropStart& start) {
    return valid_prop(*this, prop, start);
  };
  return is_duration(clock_ticks) && (!config().time_trial || players.size() == 1) &&
         players.size() <= max_players && std::ranges::all_of(players, valid_player) &&
         team_scores.size() <= max_players && std::ranges::equal(props, compiled_level->props, valid_pair) &&
         crumbles.size() <= max_crumbles && std::ranges::all_of(crumbles, valid_crumble) &&
         stomped_walkers.size() <= compiled_level->walkers.size() &&
         std::ranges::all_of(stomped_walkers, valid_walker) &&
         coin_bits.size() <= max_level_objects / coins_per_word && valid_times(run, *compiled_level) &&
         valid_times(best, *compiled_level);
}

bool World::walker_stomped(int index) const {
  return std::ranges::find(stomped_walkers, index, &StompedWalker::index) != stomped_walkers.end();
}

bool World::coin_taken(int index) const {
  const int word = index / coins_per_word;
  return word < std::ssize(coin_bits) && (coin_bits[word] >> (index % coins_per_word) & 1) != 0;
}

const Crumble* World::crumble_at(Point cell) const {
  const auto found = std::ranges::find(crumbles, cell, &Crumble::cell);
  return found == crumbles.end() ? nullptr : &*found;
}

std::optional<int> World::ticks_left() const {
  if (!end) return std::nullopt;
  return std::max(*end - tick, 0);
}

}  // namespace stackrun::platformer
