// The whole state of a race run, an arena or a playground.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "common/core/event.hpp"
#include "common/platformer/compiled_level.hpp"
#include "common/platformer/events.hpp"
#include "common/platformer/runner.hpp"

namespace stackrun::platformer {

inline constexpr int max_players = 16;
inline constexpr int coins_per_word = 32;
inline constexpr int max_crumbles = 256;
inline constexpr int crumble_shake_ticks = 30;
inline constexpr int crumble_gone_ticks = 120;
inline constexpr int walker_respawn_ticks = 240;
/// With `GrabRange::near_runner`, a crate can be held this far from the runner's middle on each axis.
inline constexpr int grab_reach_px = 48;

enum class Life : std::uint8_t { absent, alive, dead, finished, last = finished };

struct Player {
  Life life = Life::absent;
  Runner runner;  ///< A dead one stays where it died.
  Controls controls;
  Point pointer;
  std::uint8_t team = 0;
  std::uint8_t life_ticks = 0;  ///< Dead: until it respawns. Alive: until its protection ends.
  std::int8_t checkpoint = -1;  ///< Where it respawns; negative for a spawn.
  std::uint16_t score = 0;
  std::uint16_t coins = 0;
  std::uint8_t active_ticks = 0;  ///< Until it counts as idle. Any movement key restarts it.
  // Both are a runner's top left corner, and are kept only in a level that has an unsafe checkpoint.
  std::optional<Point> last_safe_place;
  std::optional<Point> checkpoint_fallback;  ///< Where it respawns if `checkpoint` is unsafe.
  STACKRUN_FIELDS(life, runner, controls, pointer, team, life_ticks, checkpoint, score, coins,
                  since<Version::v2>(active_ticks), since<Version::v2>(last_safe_place),
                  since<Version::v2>(checkpoint_fallback))

  bool valid() const;
  bool alive() const { return life == Life::alive; }
  bool is_protected() const { return alive() && life_ticks > 0; }
};

enum class PropState : std::uint8_t {
  loose,
  held,
  thrown,  ///< Loose, and in combat a danger to the rivals of `player`.
  lost,    ///< Fell or was crushed, and waits for room at its starting place. Not drawn.
  last = lost,
};

struct Prop {
  ObjectKind kind = ObjectKind::crate;
  Body body;
  PropState state = PropState::lost;
  std::int16_t player = nobody;  ///< Who holds it, or threw it.
  std::uint8_t thrown_ticks = 0;
  STACKRUN_FIELDS(kind, body, state, player, thrown_ticks)

  /// Whether it would knock out a rival of its thrower in combat.
  bool dangerous() const { return state == PropState::thrown && !body.speed.within(Fixed::per_second(150)); }
  bool solid() const { return kind == ObjectKind::crate && state != PropState::lost; }
};

/// A crumbling tile that has been stood on. It shakes, is gone for a while, and returns.
struct Crumble {
  Point cell;
  std::uint8_t age_ticks = 0;
  STACKRUN_FIELDS(cell, age_ticks)

  bool gone() const { return age_ticks >= crumble_shake_ticks; }
};

struct StompedWalker {
  std::uint16_t index = 0;
  std::uint8_t ticks_left = 0;
  STACKRUN_FIELDS(index, ticks_left)
};

/// The times of one run of a race, in ticks from its start. Zero is "not yet".
struct RunTimes {
  std::int32_t finish_ticks = 0;
  std::vector<std::int32_t> splits;  ///< By checkpoint; may be shorter than the compiled level's list.
  STACKRUN_FIELDS(finish_ticks, splits)

  int split(int checkpoint) const { return checkpoint < std::ssize(splits) ? splits[checkpoint] : 0; }
};

struct World {
  std::shared_ptr<const CompiledLevel> compiled_level;
  Tick tick;
  std::optional<Tick> end;
  std::int32_t clock_ticks = 0;  ///< Since the run or the match began. Platforms and walkers follow it.
  std::vector<Player> players;
  std::vector<std::uint16_t> team_scores;  ///< Has an entry for each player's team.
  std::vector<Prop> props;                 ///< Parallel to the compiled level's.
  std::vector<Crumble> crumbles;
  std::vector<StompedWalker> stomped_walkers;
  std::vector<std::uint32_t> coin_bits;  ///< Read it with `coin_taken`.
  RunTimes run;
  RunTimes best;
  STACKRUN_FIELDS(context(compiled_level), tick, end, clock_ticks, players, team_scores, props, crumbles,
                  stomped_walkers, coin_bits, run, best)

  void apply(const Event& event, Cues& cues);
  void apply(const Input& input, Cues& cues);
  void step(Cues& cues);
  bool over() const;
  std::uint64_t player_hash(int player) const;
  /// The top left corner of each player's runner, then of each prop, then of each walker.
  std::vector<Point> positions() const;
  bool valid() const;

  const Level& level() const { return *compiled_level->level; }
  const Config& config() const { return compiled_level->config; }
  std::tuple<Version> versions() const { return config().version; }
  const Behaviour& behaviour() const { return behaviour_of(config().version); }
  Box platform_box(int index) const { return compiled_level->platforms[index].box_at(clock_ticks); }
  Box walker_box(int index) const { return compiled_level->walkers[index].box_at(clock_ticks); }
  bool walker_stomped(int index) const;
  bool coin_taken(int index) const;
  /// Null for a tile that is whole.
  const Crumble* crumble_at(Point cell) const;
  /// The time of the current run, which stops at the finish.
  int run_ticks() const { return run.finish_ticks > 0 ? run.finish_ticks : clock_ticks; }
  /// Nothing in a world without an end.
  std::optional<int> ticks_left() const;
};

/// A time trial begins with its one runner at the first spawn. Other worlds are empty until players join.
World make_world(std::shared_ptr<const CompiledLevel> compiled_level, Tick start = {},
                 std::optional<Tick> end = {});

}  // namespace stackrun::platformer
