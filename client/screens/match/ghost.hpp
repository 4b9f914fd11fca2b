// A racer's best run, shown as one more rival.
#pragma once

#include "client/screens/shared/replay_download.hpp"
#include "common/platformer/world.hpp"
#include "common/wire/replay.hpp"

namespace stackrun::screens {

/// Follows one racer's world, and keeps its fastest run.
class BestRun {
 public:
  void observe(const platformer::World& world);
  void observe(const wire::Replay& replay, int seat);
  bool empty() const { return best_.empty(); }
  /// After the finish it gives the last position.
  const platformer::Player& at(int run_ticks) const;
  int finish_ticks() const { return static_cast<int>(best_.size()) - 1; }

 private:
  std::vector<platformer::Player> current_;  ///< By tick of the run.
  std::vector<platformer::Player> best_;
};

/// Whether a recorded run can be raced in this match: it has the same mode, level and movement, and a rules
/// version whose times are still ranked.
bool is_comparable_run(const modes::Setup& recorded, const modes::Setup& live);

/// Asks the server for the player's record on this level, and learns of any faster run as it is made.
class Ghost {
 public:
  Ghost(ServerContext& server, const modes::Setup& setup);

  /// Adds the ghost as a last seat. The scene is valid until the next call.
  void add_to(session::Scene& scene);
  bool present() const { return !best_.empty(); }

 private:
  void fetch();

  ServerContext& server_;
  PendingAnswer record_;
  std::optional<ReplayDownload> download_;
  int recorded_seat_ = 0;
  BestRun best_;
  modes::Setup setup_;
  std::vector<modes::Standing> standings_;
  std::vector<modes::World> worlds_;
};

}  // namespace stackrun::screens
