// Checks that series points follow from the rounds won, and that no newcomer is put into a running series.
#pragma once

#include <map>
#include <set>

#include "tools/sim/soak/audit.hpp"

namespace stackrun::sim {

/// For rooms without teams, and cups of one level.
class SeriesAudit final : public Audit {
 public:
  using Audit::Audit;

  void note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) override;
  void note(const ConnectionView& to, const pb::ServerMessage& message, net::Time now) override;

 private:
  struct Room {
    std::uint32_t first_match = 0;   ///< Of the latest series.
    std::uint32_t scored_match = 0;  ///< The latest whose points are in `points`.
    bool is_whole = false;           ///< Some connection has been sent each round's start and results.
    std::set<std::string> entrants;
    std::map<std::string, int> points;
    std::set<std::string> visitors;  ///< Identities.
  };

  void note_round(const ConnectionView& to, Room& room);
  void note_results(const ConnectionView& to, const pb::Results& results, Room& room);
  void note_state(const ConnectionView& to, Room& room);

  std::map<std::string, Room> rooms_;
  std::set<std::string> asking_for_quick_play_;  ///< Identities.
};

}  // namespace stackrun::sim
