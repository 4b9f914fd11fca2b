// Every sound effect, and the recipe that makes it.
#pragma once

#include "client/platform/speaker.hpp"

namespace stackrun::audio {

// clang-format off
enum class Effect {
  // Menus.
  focus, confirm, back, adjust, type, error, chat, player_joined, player_left,
  // Any match.
  count, go, win, lose,
  // Tetris.
  shift, turn, spin, hold, lock, hard_drop, clear, quad, spin_clear, combo, perfect_clear,
  attack, warning, garbage, level_up, knockout, top_out,
  // The platformer.
  jump, wall_jump, land, dash, spring, coin, stomp, death, respawn, checkpoint, crumble, bounce, grab,
  // Climb.
  winch, shudder, surge, rumble, smash,
  last = smash,
};
// clang-format on
inline constexpr int effect_count = static_cast<int>(Effect::last) + 1;

platform::Samples synthesise(Effect effect);

}  // namespace stackrun::audio
