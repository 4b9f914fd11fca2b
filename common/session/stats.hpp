// What a session counts about its own netcode.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace stackrun::session {

struct Stats {
  std::int64_t hashes_checked = 0;
  std::int64_t desyncs = 0;
  std::string first_desync;          ///< The world, tick and field, once a keyframe has shown them.
  std::int64_t rollbacks = 0;        ///< Times that an update changed the predicted world.
  std::int64_t own_corrections = 0;  ///< Those that changed the player's own state.
  std::int64_t inputs = 0;           ///< Confirmed by the server.
  std::int64_t late_inputs = 0;      ///< Of those, applied later than predicted.
  std::int64_t silences = 0;         ///< Times that the server timed out and released the keys.
  std::int64_t live_ticks = 0;       ///< Played, by all of this session's seats.
  /// How often a rival was moved by each distance in pixels. The last entry counts all that are further.
  std::array<std::int64_t, 129> rival_corrections_px{};

  Stats& operator+=(const Stats& other);
  int rival_correction_px(int percentile) const;
};

}  // namespace stackrun::session
