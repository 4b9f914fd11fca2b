// The parts of a world's step, which the files of this folder share. Nothing outside calls them.
#pragma once

#include <span>

#include "common/platformer/world.hpp"

namespace stackrun::platformer {

inline void emit(const World& world, Cues& cues, CueKind kind, int player, Point at, int first = 0,
                 int second = 0) {
  cues.push_back(make_cue(kind, player, world.tick, {at.x, at.y, first, second}));
}

// scenery.cpp
/// Puts props, crumbling tiles and walkers back as the level has them.
void reset_scenery(World& world);
/// Ages crumbling tiles, and brings back stomped walkers and coins.
void age_scenery(World& world, Cues& cues);
/// Starts the tiles under a runner crumbling.
void wear_floor(World& world, Cues& cues, const Box& runner);
/// Carries, pushes and crushes bodies, as platforms go from the last tick's places to this tick's.
void move_platforms(World& world, Cues& cues);

// life.cpp
/// Does nothing while there is no room at the player's spawn or checkpoint.
void spawn(World& world, Cues& cues, int player);
/// In an arena, a `killer` other than `nobody` scores.
void kill(World& world, Cues& cues, int player, Harm harm, int killer = nobody);
/// Plays a player's tick, dead or alive.
void step_player(World& world, Cues& cues, int player);

// touches.cpp
/// Sets off whatever lay along a runner's way.
void touch_level(World& world, Cues& cues, int player, const Stride& stride);

// props.cpp
/// Lets a player grab, drop, push or kick a prop.
void handle_props(World& world, Cues& cues, int player);
void step_props(World& world, Cues& cues);

// fights.cpp
/// `starts` holds each runner's box from before it moved, or an empty box if it was not alive.
void resolve_stomps(World& world, Cues& cues, std::span<const Box> starts);
/// Knocks out the thrower's rivals within `reach`, the area that a dangerous prop has just swept or hit.
void strike_runners(World& world, Cues& cues, const Prop& prop, const Box& reach);

}  // namespace stackrun::platformer
