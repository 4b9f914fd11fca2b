// The winners, headline and save status of a finished match, as text.
#pragma once

#include "client/views/theme.hpp"
#include "common/wire/replica.hpp"
#include "proto/records.pb.h"

namespace stackrun::screens {

struct MatchOutcome {
  struct Line {
    std::string text;
    views::Color color = views::palette::muted;
  };

  MatchOutcome(wire::Replica final_state, pb::Results server_results, std::vector<int> local_seats);

  bool is_series() const {
    return !results.series_over() || match.setup.round > 0 ||
           std::ranges::any_of(results.rows(), &pb::Results::Row::forfeited);
  }
  std::uint32_t series_points(int seat) const;
  /// Higher is better. Somebody who forfeited is below everybody else.
  std::int64_t series_rank(int seat) const;
  /// Those who lead the series, or else those who won this match.
  std::vector<int> winners(bool of_series) const;
  std::string names(const std::vector<int>& seats, std::string_view between) const;
  std::string headline() const;
  /// Such as "Bob 3, Ada 2".
  std::string series_score() const;
  /// Whether the match was saved, and what it earned.
  Line receipt_line(const std::optional<pb::Receipt>& receipt, bool solo) const;

  wire::Replica match;
  pb::Results results;
  std::vector<int> own_seats;
  std::vector<int> order;  ///< The seats, best first.
};

}  // namespace stackrun::screens
