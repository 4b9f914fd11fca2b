// Checks that every finished run is saved at once, and that each record's replay holds its run.
#pragma once

#include <map>
#include <set>

#include "server/store/store.hpp"
#include "tools/sim/soak/audit.hpp"

namespace stackrun::sim {

/// The best time in a world of a sprint or a race.
std::optional<int> finish_ticks(const modes::Mode& mode, const modes::World& world);

/// Each mode must have one leaderboard: standard rules, and one level.
class RunAudit final : public Audit {
 public:
  struct Run {
    std::string identity;
    const modes::Mode* mode = nullptr;
    int ticks = 0;
    std::string code;
    std::uint32_t match = 0;
    int mark = 0;  ///< The input before this tick holds all of it.
  };

  RunAudit(Tally& tally, store::Store& store) : Audit(tally), store_(store) {}

  /// A client has played this run. It is owed once its input has reached the server in time.
  void note_predicted(const Run& run) { predicted_.push_back(run); }
  void note_confirmed(const Run& run, net::Time now) { owe(run, now); }

  using Audit::note;
  void note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) override;
  void check(net::Time now) override;
  void check_at_end() override;

 private:
  void owe(const Run& run, net::Time due);
  pb::Record record_covering(const Run& run);
  void check_replay(const Run& run, const pb::Record& record);
  std::string fetch_replay(std::uint64_t id, const std::string& identity);

  store::Store& store_;
  std::vector<Run> predicted_;
  std::multimap<net::Time, Run> due_;
  std::set<std::tuple<std::string, std::string, std::uint32_t, int>> owed_;
  std::map<std::pair<std::string, std::string_view>, Run> bests_;  ///< By identity and mode.
  std::map<std::string, net::Time> interrupted_at_;                ///< By room.
};

}  // namespace stackrun::sim
