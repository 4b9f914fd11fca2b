// Events, which a referee sends to a world, and cues, which a world emits for referees and views.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "common/core/tick.hpp"

namespace stackrun {

/// Each game numbers its kinds of event and of cue from its own base, so that one world can use both.
inline constexpr std::uint8_t first_tetris_kind = 0;
inline constexpr std::uint8_t first_platformer_kind = 32;
inline constexpr std::uint8_t first_climb_kind = 64;

/// What the arguments mean is stated beside each game's list of kinds. Trailing zeros cost no bytes.
using Arguments = std::array<std::int32_t, 4>;

/// Events reach clients from a server that they do not trust, so a world ignores an invalid one.
struct Event {
  std::uint8_t kind = 0;
  Arguments args{};

  constexpr bool operator==(const Event&) const = default;
};

/// Something that happened in a world. Cues are output only: no world reads them.
struct Cue {
  std::uint8_t kind = 0;
  std::uint8_t player = 0;
  Tick tick;
  Arguments args{};
};

using Cues = std::vector<Cue>;

template <class Kind>
constexpr Event make_event(Kind kind, Arguments args = {}) {
  return {static_cast<std::uint8_t>(kind), args};
}

template <class Kind>
constexpr Cue make_cue(Kind kind, int player, Tick tick, Arguments args = {}) {
  return {static_cast<std::uint8_t>(kind), static_cast<std::uint8_t>(player), tick, args};
}

}  // namespace stackrun
