// A bot for shared worlds. It chases the nearest rival in an arena, and otherwise wanders. Every few
// ticks it makes a short search from the world as it is, and follows the result until the next.
#include <array>

#include "common/bots/platformer_bot.hpp"
#include "common/bots/platformer_distance_field.hpp"
#include "common/bots/platformer_search.hpp"

namespace stackrun::bots {
namespace {

using platformer::nobody;
using platformer::World;

struct FighterSkill {
  int reaction_ticks = 0;
  int steps = 0;  ///< For one search.
  SearchOptions search_options;
};

/// By skill, from 1.
constexpr std::array<FighterSkill, max_skill> fighter_skills = {{
    {60, 1500, {.move_ticks = 8, .dash_cost_ticks = 200, .pause_ticks = 40, .pause_every_ticks = 8}},
    {32, 1500, {.move_ticks = 8, .dash_cost_ticks = 80}},
    {21, 2000, {.move_ticks = 7, .dash_cost_ticks = 40}},
    {9, 2500, {.move_ticks = 5, .dash_cost_ticks = 5}},
    {3, 2500, {.move_ticks = 4}},
}};

constexpr int fighter_nodes = 256;
constexpr int field_radius_px = 320;
constexpr int field_tiles = 1500;
constexpr int close_px = 40;
constexpr int nearby_px = 72;
constexpr int max_nearby_players = 3;
constexpr int wander_ticks = 4 * ticks_per_second;

/// The place from which a runner would drop onto this one.
Box above(const Box& runner) { return runner.moved({0, -runner.height - platformer::tile_px / 2}); }

/// A copy with only the players that can matter soon, which keeps a step cheap in a crowd.
World nearby_part(World world, int player, int target) {
  const Box near = world.players[player].runner.body.box.grown(nearby_px);
  int nearby = 0;
  for (int index = 0; index < std::ssize(world.players); ++index) {
    platformer::Player& other = world.players[index];
    if (index == player || index == target) continue;
    if (!other.alive() || !other.runner.body.box.overlaps(near) || ++nearby > max_nearby_players) {
      other.life = platformer::Life::absent;
    }
  }
  world.end.reset();
  return world;
}

class Fighter final : public Bot {
 public:
  Fighter(int player, int skill, std::uint64_t seed)
      : player_(player), skill_(fighter_skills[skill - 1]), random_{seed} {
    skill_.search_options.max_nodes = fighter_nodes;
    skill_.search_options.heuristic_weight_percent = 150;
    skill_.search_options.revisit_cost_ticks = 6;
  }

  void act(const modes::World& any_world, std::vector<Input>& inputs) override {
    const auto& world = any_world.as<World>();
    if (player_ >= std::ssize(world.players)) return;
    if (!world.players[player_].alive() || world.over()) {
      plan_ = MovePlayer();
      // Bots that appear together then plan in different ticks.
      wait_ticks_ = random_.between(1, skill_.reaction_ticks);
    } else if (--wait_ticks_ <= 0) {
      plan_ = MovePlayer(plan_moves(world));
      wait_ticks_ = skill_.reaction_ticks;
    }
    plan_.play(world.players[player_].controls.held, player_, inputs);
  }

 private:
  std::vector<Move> plan_moves(const World& world) {
    const int target = world.config().combat ? nearest_rival(world, player_) : nobody;
    const Box goal = target == nobody ? wander_goal(world) : above(world.players[target].runner.body.box);
    const std::array goals = {hull_with_legs(goal)};
    DistanceField field(*world.compiled_level, goal.grown(field_radius_px), goals);
    field.advance(field_tiles);
    const auto estimate = [&](const World& future) -> std::optional<int> {
      const Box& box = future.players[player_].runner.body.box;
      const Box aim = target == nobody ? goal : above(future.players[target].runner.body.box);
      const int straight_px = std::abs(aim.x - box.x) + std::abs(aim.y - box.y);
      const std::optional<int> around_px = field.distance_px(box);
      if (!around_px) return 2 * field_radius_px + straight_px;
      return *around_px < close_px ? std::min(straight_px, close_px) : *around_px;
    };
    Search search(nearby_part(world, player_, target), player_, estimate, skill_.search_options,
                  random_.next());
    search.advance(skill_.steps);
    return search.best_moves();
  }

  /// Under a low ceiling there is no room above a rival, so the goal reaches down to their level.
  static Box hull_with_legs(const Box& goal) { return platformer::hull(goal, goal.moved({0, goal.height})); }

  Box wander_goal(const World& world) {
    if (!wander_goal_ || world.clock_ticks / wander_ticks != wander_period_) {
      std::vector<Box> places = world.compiled_level->spawns;
      for (const platformer::Prop& prop : world.props) places.push_back(prop.body.box);
      wander_goal_ = places[random_.below(static_cast<int>(places.size()))];
      wander_period_ = world.clock_ticks / wander_ticks;
    }
    return *wander_goal_;
  }

  int player_;
  FighterSkill skill_;
  Random random_;
  MovePlayer plan_;
  int wait_ticks_ = 0;
  std::optional<Box> wander_goal_;
  int wander_period_ = 0;
};

}  // namespace

std::unique_ptr<Bot> make_fighter(int player, int skill, std::uint64_t seed) {
  return std::make_unique<Fighter>(player, skill, seed);
}

}  // namespace stackrun::bots
