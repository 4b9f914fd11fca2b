#include "common/bots/platformer_search.hpp"

#include <bit>
#include <limits>

#include "common/platformer/tiles.hpp"

namespace stackrun::bots {
namespace {

using platformer::Life;
using platformer::Stance;
using platformer::World;

/// A distant platform's position counts only to within this.
constexpr int distant_resolution_px = 96;
constexpr int unknown_step_px = 8;
/// The revisit cost grows by its first value after each this many nodes. A long search mostly stays in one
/// place, as where a platform's every position makes a new state.
constexpr int nodes_per_revisit_cost_step = 500;

std::uint64_t mix(std::uint64_t hash, std::initializer_list<int> numbers) {
  for (const int number : numbers)
    hash = (hash + static_cast<std::uint32_t>(number)) * 0x9E3779B97F4A7C15 + 1;
  return Random{hash}.next();
}

/// Hashes, to within `resolution_px`, what moves near the runner.
std::uint64_t moving_parts_key(const World& world, const Box& runner, int resolution_px) {
  const platformer::CompiledLevel& compiled_level = *world.compiled_level;
  const Box near = runner.grown(nearby_mover_px);
  std::uint64_t key = world.players.size() > 1 ? world.clock_ticks / resolution_px : 0;
  for (const auto* movers : {&compiled_level.platforms, &compiled_level.walkers}) {
    for (const platformer::Mover& mover : *movers) {
      if (!mover.range.overlaps(near)) continue;
      const Box box = mover.box_at(world.clock_ticks);
      if (movers == &compiled_level.walkers && !box.overlaps(near)) continue;
      const int resolution = box.overlaps(near) ? resolution_px : distant_resolution_px;
      key = mix(key, {resolution, box.x / resolution, box.y / resolution,
                      mover.returning_at(world.clock_ticks) ? 1 : 0});
    }
  }
  for (const platformer::Crumble& crumble : world.crumbles) {
    // The tile underfoot ages, so that waiting to fall through it is progress.
    const bool underfoot = platformer::tile_box(crumble.cell).overlaps(runner.moved(platformer::one_down));
    if (underfoot) return mix(key, {crumble.age_ticks / resolution_px});
  }
  for (const platformer::Prop& prop : world.props) {
    if (prop.solid() && prop.body.box.overlaps(near)) key = mix(key, {prop.body.box.x / resolution_px});
  }
  return key;
}

/// Equal for states that are too alike to be worth searching twice.
std::uint64_t state_key(const World& world, int player) {
  const platformer::Runner& runner = world.players[player].runner;
  const platformer::Body& body = runner.body;
  return mix(moving_parts_key(world, body.box, 6),
             {body.box.x / 2, body.box.y / 2, (body.speed.x * 2).rounded(), (body.speed.y * 2).rounded(),
              runner.has_dash ? 1 : 0, runner.dash_ticks > 1 ? 1 : 0, runner.coyote_ticks > 1 ? 1 : 0,
              runner.jump_hold_ticks / 4, runner.steer_lock_ticks / 4, runner.ground_dash_ticks / 4,
              (runner.drift * 2).rounded(), (runner.boost_x.value() * 2).rounded(),
              (runner.boost_y.value() * 2).rounded()});
}

std::uint64_t place_key(const World& world, int player) {
  const platformer::Runner& runner = world.players[player].runner;
  const Box& box = runner.body.box;
  return mix(moving_parts_key(world, box, 24),
             {platformer::tile_of(box.x), platformer::tile_of(box.y), runner.has_dash ? 1 : 0,
              runner.stance == Stance::ground ? 1 : 0, runner.body.speed.y < Fixed{} ? 1 : 0});
}

bool stands(const World& world, int player) {
  return world.players[player].alive() && world.players[player].runner.stance == Stance::ground;
}

}  // namespace

Search::Search(const World& start, int player, Estimate estimate, const SearchOptions& search_options,
               std::uint64_t seed)
    : player_(player),
      estimate_(std::move(estimate)),
      search_options_(search_options),
      random_{seed},
      cheapest_(std::bit_ceil(4U * search_options.max_nodes)),
      visits_(std::bit_ceil(1U * search_options.max_nodes)),
      trial_(start) {
  nodes_.push_back({.candidate = {.distance_px = estimate_(start).value_or(0)}, .world = start});
  expand(0);
}

Search::Status Search::advance(int steps) {
  steps_left_ = steps;
  while (status_ == Status::searching && steps_left_ > 0) {
    if (open_.empty() || std::ssize(nodes_) >= search_options_.max_nodes) return status_ = Status::failed;
    add_node(open_.top());
    open_.pop();
    const int index = static_cast<int>(nodes_.size()) - 1;
    const Node& node = nodes_.back();
    if (stands(node.world, player_) &&
        (best_ == 0 || node.candidate.distance_px < nodes_[best_].candidate.distance_px)) {
      best_ = index;
    }
    expand(index);
  }
  return status_;
}

std::vector<Move> Search::best_moves() const {
  std::vector<Move> moves;
  for (int index = best_; index != 0; index = nodes_[index].candidate.parent)
    moves.push_back(nodes_[index].candidate.move);
  std::ranges::reverse(moves);
  return moves;
}

bool Search::free_nodes(int count) {
  nodes_.erase(nodes_.end() - std::min<std::ptrdiff_t>(count, std::ssize(nodes_)), nodes_.end());
  return nodes_.empty();
}

Search::CacheEntry& Search::look_up(std::vector<CacheEntry>& table, std::uint64_t key, int fresh_value) {
  CacheEntry& entry = table[key & (table.size() - 1)];
  const auto check = static_cast<std::uint32_t>(key >> 32) | 1;
  if (entry.check != check) entry = {check, fresh_value};
  return entry;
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
  list_moves(nodes_[index].world, player_, search_options_.move_ticks, moves_);
  for (const Move& move : moves_) {
    trial_ = nodes_[index].world;
    play(trial_, move);
    add_candidate(index, move, false);
    if (status_ == Status::found) return;
  }
}

/// A pause that is due is the only way on, unless the runner would not be left standing.
bool Search::try_pause(int index) {
  const Node& node = nodes_[index];
  const bool due = search_options_.pause_ticks > 0 && node.moving_ticks >= search_options_.pause_every_ticks;
  if (!due || !stands(node.world, player_)) return false;
  const Move pause = {.ticks = static_cast<std::int16_t>(search_options_.pause_ticks)};
  trial_ = node.world;
  play(trial_, pause);
  if (!stands(trial_, player_)) return false;
  add_candidate(index, pause, true);
  return true;
}

/// Queues the move that led to `trial_`, if the outcome is new. A pause costs nothing and a long wait
/// little, or the search would try everything to avoid them.
void Search::add_candidate(int parent, const Move& move, bool is_pause) {
  const Candidate& before = nodes_[parent].candidate;
  const bool dashes = (move.keys & platformer::key_bit(Key::dash)) != 0;
  Candidate candidate = {.serial = candidates_made_++,
                         .parent = parent,
                         .cost_ticks = before.cost_ticks +
                                       (is_pause ? 0 : std::min<int>(move.ticks, short_wait_ticks)) +
                                       (dashes ? search_options_.dash_cost_ticks : 0),
                         .move = move,
                         .is_pause = is_pause};
  if (reached_goal(trial_)) {
    add_node(candidate);
    best_ = static_cast<int>(nodes_.size()) - 1;
    status_ = Status::found;
    return;
  }
  if (!trial_.players[player_].alive()) return;

  int visits = 0;
  if (!is_pause) {
    CacheEntry& cheapest = look_up(cheapest_, state_key(trial_, player_), std::numeric_limits<int>::max());
    if (candidate.cost_ticks + 2 * search_options_.move_ticks >= cheapest.value) return;
    cheapest.value = candidate.cost_ticks;
    visits = look_up(visits_, place_key(trial_, player_), 0).value++;
  }
  candidate.distance_px = estimate_(trial_).value_or(before.distance_px + unknown_step_px);
  const int revisit_cost_ticks = search_options_.revisit_cost_ticks *
                                 (1 + static_cast<int>(nodes_.size()) / nodes_per_revisit_cost_step);
  candidate.priority = candidate.cost_ticks +
                       candidate.distance_px * search_options_.heuristic_weight_percent / 100 +
                       visits * revisit_cost_ticks + random_.below(search_options_.move_ticks);
  open_.push(candidate);
}

void Search::add_node(const Candidate& candidate) {
  const Node& parent = nodes_[candidate.parent];
  nodes_.push_back(
      {candidate, candidate.is_pause ? 0 : parent.moving_ticks + candidate.move.ticks, parent.world});
  play(nodes_.back().world, candidate.move);
}

}  // namespace stackrun::bots
