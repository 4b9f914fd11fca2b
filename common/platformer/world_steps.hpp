// The parts of a world's step, which the files of this folder share. Nothing outside calls them.
#pragma once

#include <span>

#include "common/platformer/world.hpp"

namespace stackrun::platformer {

inline void emit(const World& world, Cues& cues, CueKind kind, int player, Point at, int first = 0,
                 int second = 0) {
  cues.push_back(make_cue(kind, player, world.tick, {at.x, at.y, first, second}));
}

// level_parts.cpp
/// Puts props and crumbling tiles back as the level has them, and revives stomped walkers.
void reset_level_parts(World& world);
/// Ages crumbling tiles, and brings back stomped walkers and coins.
void step_level_parts(World& world, Cues& cues);
/// Starts the tiles under a runner crumbling.
void start_crumbling(World& world, Cues& cues, const Box& runner);
/// Carries, pushes and crushes bodies, as platforms go from the last tick's places to this tick's.
void move_platforms(World& world, Cues& cues);

// spawning.cpp
/// A start is exactly where the level has its spawn. After a death, a runner may be put somewhere safer.
enum class SpawnReason { start, death };
/// Does nothing while there is no room at the player's spawn or checkpoint.
void spawn(World& world, Cues& cues, int player, SpawnReason reason);
/// Ends the protection from walkers of a runner who leaves the place where it respawned, so that a death is
/// no way past the walkers further on.
void limit_walker_protection(World& world, int player);
/// Makes a checkpoint the place where a player respawns.
void set_checkpoint(const World& world, Player& player, int checkpoint);
/// Records the ground that a runner stands on, as the fallback for an unsafe checkpoint.
void track_safe_ground(const World& world, Player& player);

// players.cpp
/// A `killer` other than `nobody` scores.
void kill(World& world, Cues& cues, int player, DeathCause cause, int killer = nobody);
/// Plays a player's tick, dead or alive.
void step_player(World& world, Cues& cues, int player);

// triggers.cpp
/// Triggers whatever the runner passed through in this tick.
void run_triggers(World& world, Cues& cues, int player, const Motion& motion);

// props.cpp
/// Lets a player grab, drop, push or kick a prop.
void handle_props(World& world, Cues& cues, int player);
/// Pushes the crates above a rising runner out of the way of its next move. Gives true if any moved.
bool lift_crates(World& world, const Body& runner);
void step_props(World& world, Cues& cues);

// combat.cpp
/// `starts` holds each runner's box from before it moved, or an empty box if it was not alive.
void resolve_stomps(World& world, Cues& cues, std::span<const Box> starts);
/// Knocks out the thrower's rivals within `reach`, the area that a dangerous prop has just swept or hit.
void hit_runners(World& world, Cues& cues, const Prop& prop, const Box& reach);

}  // namespace stackrun::platformer
