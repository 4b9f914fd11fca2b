// Reads replay files. Reading re-simulates, so a Replay is always one that has been verified.
#pragma once

#include <filesystem>
#include <optional>
#include <stdexcept>
#include <vector>

#include "common/wire/replica.hpp"
#include "common/wire/update.hpp"
#include "proto/replay.pb.h"

namespace stackrun::wire {

inline constexpr std::size_t max_replay_file_bytes = 256 * 1024 * 1024;

/// The text is one sentence for a person.
struct ReplayError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// One recorded match, sorted by world so that it can be played with no lag between them.
struct Replay {
  /// A change of seats or standings, due when the worlds reach `tick`.
  struct RosterChange {
    Tick tick;
    pb::ReplayEntry entry;
    std::size_t track = 0;  ///< For a seat with a world of its own: where that world's changes now are.
  };

  Replica start;
  Replica end;
  std::vector<std::vector<Change>> tracks;  ///< One for each world at the start, and one for each newcomer.
  std::vector<RosterChange> roster_changes;
  std::optional<pb::Results> results;  ///< None if the match was stopped.
  Tick last_tick;
  std::int64_t hashes_checked = 0;
  bool cut_off = false;  ///< The file ends here, before the match did.
};

/// Every match in the bytes; at least one. Throws ReplayError if they are damaged or of another version.
std::vector<Replay> read_replays(std::string_view bytes);
/// The same, with the file's name in any error.
std::vector<Replay> read_replay_file(const std::filesystem::path& path);

/// A position in a replay. It is a plain value, so a copy serves as a checkpoint.
class ReplayCursor {
 public:
  /// The replay must outlive the cursor.
  explicit ReplayCursor(const Replay& replay);

  Tick tick() const { return tick_; }
  const Replica& match() const { return match_; }
  /// Plays one tick of every world. `cues` is by world, and is added to.
  void step(std::vector<Cues>& cues);

 private:
  struct TrackPosition {
    std::size_t track = 0;
    std::size_t change = 0;
    int steps_done = 0;  ///< Of that change.
  };

  void step(int world, Cues& cues);
  void apply_due_roster_changes();

  const Replay* replay_;
  Replica match_;
  std::vector<TrackPosition> positions_;  ///< By world.
  std::size_t roster_changes_done_ = 0;
  Tick tick_;
};

}  // namespace stackrun::wire
