// Mark Glickman's Glicko-2 rating system.
#pragma once

#include <span>

namespace stackrun::store {

inline constexpr double max_deviation = 350;

struct Skill {
  double rating = 1500;
  double deviation = max_deviation;
  double volatility = 0.06;
};

struct Outcome {
  Skill rival;
  double score = 0;  ///< 1 for a win, 0.5 for a draw and 0 for a loss.
};

/// After one rating period with these games, of which there is at least one. `tau` bounds how fast the
/// volatility changes.
Skill after_games(const Skill& skill, std::span<const Outcome> outcomes, double tau = 0.5);

/// After this many rating periods without a game.
Skill after_idling(const Skill& skill, double periods);

}  // namespace stackrun::store
