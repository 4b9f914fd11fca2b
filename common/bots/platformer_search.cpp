#include "common/bots/platformer_search.hpp"

#include <bit>
#include <limits>

#include "common/platformer/tiles.hpp"

namespace stackrun::bots {
namespace {

using platformer::Life;
using platformer::Stance;
using platformer::World;

/// A platform that is out of notice counts only to within this.
constexpr int distant_grain_px = 96;
constexpr int unknown_step_px = 8;
/// With each this many nodes, crowding costs its price once more. A long search is mostly circling in one
/// place, as where a platform's every position makes a new state.
constexpr int patience_nodes = 500;

std::uint64_t mix(std::uint64_t hash, std::initializer_list<int> numbers) {
  for (const int number : numbers)
    hash = (hash + static_cast<std::uint32_t>(number)) * 0x9E3779B97F4A7C15 + 1;
  return Random{hash}.next();
}

/// Sums up, to within `grain_px`, what moves near the runner.
std::uint64_t surroundings_key(const World& world, const Box& runner, int grain_px) {
  const platformer::CompiledLevel& compiled_level = *world.compiled_level;
  const Box near = runner.grown(mover_notice_px);
  std::uint64_t key = world.players.size() > 1 ? world.clock_ticks / grain_px : 0;
  for (const auto* movers : {&compiled_level.platforms, &compiled_level.walkers}) {
    for (const platformer::Mover& mover : *movers) {
      if (!mover.range.overlaps(near)) continue;
      const Box box = mover.box_at(world.clock_ticks);
      if (movers == &compiled_level.walkers && !box.overlaps(near)) continue;
      const int grain = box.overlaps(near) ? grain_px : distant_grain_px;
      key = mix(key, {grain, box.x / grain, box.y / grain, mover.returning_at(world.clock_ticks) ? 1 : 0});
    }
  }
  for (const platformer::Crumble& crumble : world.crumbles) {
    // The tile underfoot ages, so that waiting to fall through it is progress.
    const bool underfoot = platformer::tile_box(crumble.cell).overlaps(runner.moved(platformer::one_down));
    if (underfoot) return mix(key, {crumble.age_ticks / grain_px});
  }
  for (const platformer::Prop& prop : world.props) {
    if (prop.solid() && prop.body.box.overlaps(near)) key = mix(key, {prop.body.box.x / grain_px});
  }
  return key;
}

/// Equal for states that are too alike to be worth searching twice.
std::uint64_t state_key(const World& world, int player) {
  const platformer::Runner& runner = world.players[player].runner;
  const platformer::Body& body = runner.body;
  return mix(surroundings_key(world, body.box, 6),
             {body.box.x / 2, body.box.y / 2, (body.speed.x * 2).rounded(), (body.speed.y * 2).rounded(),
              runner.has_dash ? 1 : 0, runner.dash_ticks > 1 ? 1 : 0, runner.grace_ticks > 1 ? 1 : 0,
              runner.rise_ticks / 4, runner.steer_lock_ticks / 4});
}

std::uint64_t place_key(const World& world, int player) {
  const platformer::Runner& runner = world.players[player].runner;
  const Box& box = runner.body.box;
  return mix(surroundings_key(world, box, 24),
             {platformer::tile_of(box.x), platformer::tile_of(box.y), runner.has_dash ? 1 : 0,
              runner.stance == Stance::ground ? 1 : 0, runner.body.speed.y < Fixed{} ? 1 : 0});
}

bool stands(const World& world, int player) {
  return world.players[player].alive() && world.players[player].runner.stance == Stance::ground;
}

}  // namespace

Search::Search(const World& start, int player, Estimate estimate, const Style& style, std::uint64_t seed)
    : player_(player),
      estimate_(std::move(estimate)),
      style_(style),
      random_{seed},
      cheapest_(std::bit_ceil(4U * style.max_nodes)),
      visits_(std::bit_ceil(1U * style.max_nodes)),
      trial_(start) {
  nodes_.push_back({.lead = {.distance_px = estimate_(start).value_or(0)}, .world = start});
  expand(0);
}

Search::Status Search::advance(int steps) {
  steps_left_ = steps;
  while (status_ == Status::searching && steps_left_ > 0) {
    if (leads_.empty() || std::ssize(nodes_) >= style_.max_nodes) return status_ = Status::failed;
    add_node(leads_.top());
    leads_.pop();
    const int index = static_cast<int>(nodes_.size()) - 1;
    const Node& node = nodes_.back();
    if (stands(node.world, player_) &&
        (best_ == 0 || node.lead.distance_px < nodes_[best_].lead.distance_px)) {
      best_ = index;
    }
    expand(index);
  }
  return status_;
}

std::vector<Move> Search::best_moves() const {
  std::vector<Move> moves;
  for (int index = best_; index != 0; index = nodes_[index].lead.parent)
    moves.push_back(nodes_[index].lead.move);
  std::ranges::reverse(moves);
  return moves;
}

bool Search::forget(int count) {
  nodes_.erase(nodes_.end() - std::min<std::ptrdiff_t>(count, std::ssize(nodes_)), nodes_.end());
  return nodes_.empty();
}

Search::Memo& Search::recall(std::vector<Memo>& table, std::uint64_t key, int fresh_value) {
  Memo& memo = table[key & (table.size() - 1)];
  const auto check = static_cast<std::uint32_t>(key >> 32) | 1;
  if (memo.check != check) memo = {check, fresh_value};
  return memo;
}

void Search::play(World& world, const Move& move) {
  inputs_.clear();
  cues_.clear();
  begin_move(move, world.players[player_].controls.held, player_, inputs_);
  for (const Input& input : inputs_) world.apply(input, cues_);
  for (int tick = 0; tick < move.ticks && world.players[player_].alive(); ++tick) world.step(cues_);
  steps_left_ -= move.ticks;
}

bool Search::reached_goal(const World& world) const {
  const platformer::Player& player = world.players[player_];
  return player.life == Life::finished ||
         (player.alive() && player.score > nodes_.front().world.players[player_].score);
}

void Search::expand(int index) {
  if (try_pause(index)) return;
  list_moves(nodes_[index].world, player_, style_.move_ticks, moves_);
  for (const Move& move : moves_) {
    trial_ = nodes_[index].world;
    play(trial_, move);
    follow_up(index, move, false);
    if (status_ == Status::found) return;
  }
}

/// A pause that is due is the only way on, unless the runner would not be left standing.
bool Search::try_pause(int index) {
  const Node& node = nodes_[index];
  const bool due = style_.pause_ticks > 0 && node.moving_ticks >= style_.pause_every_ticks;
  if (!due || !stands(node.world, player_)) return false;
  const Move pause = {.ticks = static_cast<std::int16_t>(style_.pause_ticks)};
  trial_ = node.world;
  play(trial_, pause);
  if (!stands(trial_, player_)) return false;
  follow_up(index, pause, true);
  return true;
}

/// Queues the move that led to `trial_`, if the outcome is new. A pause costs nothing and a long wait
/// little, or the search would try everything to avoid them.
void Search::follow_up(int parent, const Move& move, bool is_pause) {
  const Lead& before = nodes_[parent].lead;
  const bool dashes = (move.keys & platformer::key_bit(Key::dash)) != 0;
  Lead lead = {.serial = leads_made_++,
               .parent = parent,
               .cost_ticks = before.cost_ticks +
                             (is_pause ? 0 : std::min<int>(move.ticks, short_wait_ticks)) +
                             (dashes ? style_.dash_cost_ticks : 0),
               .move = move,
               .is_pause = is_pause};
  if (reached_goal(trial_)) {
    add_node(lead);
    best_ = static_cast<int>(nodes_.size()) - 1;
    status_ = Status::found;
    return;
  }
  if (!trial_.players[player_].alive()) return;

  int visits = 0;
  if (!is_pause) {
    Memo& cheapest = recall(cheapest_, state_key(trial_, player_), std::numeric_limits<int>::max());
    if (lead.cost_ticks + 2 * style_.move_ticks >= cheapest.value) return;
    cheapest.value = lead.cost_ticks;
    visits = recall(visits_, place_key(trial_, player_), 0).value++;
  }
  lead.distance_px = estimate_(trial_).value_or(before.distance_px + unknown_step_px);
  const int crowding_ticks = style_.crowding_ticks * (1 + static_cast<int>(nodes_.size()) / patience_nodes);
  lead.priority = lead.cost_ticks + lead.distance_px * style_.greed_percent / 100 + visits * crowding_ticks +
                  random_.below(style_.move_ticks);
  leads_.push(lead);
}

void Search::add_node(const Lead& lead) {
  const Node& parent = nodes_[lead.parent];
  nodes_.push_back({lead, lead.is_pause ? 0 : parent.moving_ticks + lead.move.ticks, parent.world});
  play(nodes_.back().world, lead.move);
}

}  // namespace stackrun::bots
