// Checks that ratings move by ranked duels that both played, once each and the right way, and by nothing
// else.
#pragma once

#include <map>

#include "server/store/store.hpp"
#include "tools/sim/soak/audit.hpp"

namespace stackrun::sim {

/// Duellists must clear no lines, so that only their own hard drops can top them out.
class RatingAudit final : public Audit {
 public:
  RatingAudit(Tally& tally, store::Store& store) : Audit(tally), store_(store) {}

  void note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) override;
  void note(const ConnectionView& to, const pb::ServerMessage& message, net::Time now) override;
  void note_closed(const ConnectionView& view, net::Time now) override;
  void check(net::Time now) override;
  void check_at_end() override;

 private:
  struct Duellist {
    std::optional<int> first_key_tick;
    bool surely_played = false;  ///< Its first key came in time, and before anything could end the duel.
    int hard_drops = 0;
    /// The earliest moment at which the server may count it as gone.
    net::Time gone_at = net::never;
    bool quit = false;  ///< Then it was gone at that very moment.
    std::optional<int> place;
  };
  struct Duel {
    std::map<std::string, Duellist> duellists;  ///< By identity.
    bool has_results = false;
    net::Time settled_at = net::never;
  };

  void note_input(const ConnectionView::Match& match, const pb::InputBatch& batch, Duellist& own);
  void enter(const ConnectionView& to, net::Time now);
  /// Compares the stored ratings with those from before the duel.
  void settle(const std::string& code, Duel& duel, net::Time now);
  /// Gives 1 for a win, 0 for a draw, -1 for a loss, or nothing if the rating has not moved.
  std::optional<int> take_outcome(const std::string& identity);
  void require_unmoved(const std::string& identity);
  Duel* open_duel_of(const ConnectionView& view);

  store::Store& store_;
  std::map<std::string, Duel> duels_;          ///< By room.
  std::map<std::string, pb::Rating> ratings_;  ///< By identity, as last checked.
};

}  // namespace stackrun::sim
