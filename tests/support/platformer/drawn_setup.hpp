// Matches on levels drawn in text.
#pragma once

#include "common/modes/catalog.hpp"
#include "common/modes/match.hpp"
#include "common/modes/platformer_match.hpp"
#include "tests/support/platformer/drawn_level.hpp"

namespace stackrun::modes {

inline Setup setup_on(const Mode& mode, platformer::Level level, int players, const Rules& rules = {}) {
  Setup setup = {
      .mode = &mode, .rules = rules, .level = std::make_shared<platformer::Level>(std::move(level))};
  for (int seat = 0; seat < players; ++seat) setup.add_seat();
  return setup;
}

inline Setup drawn_setup(const Mode& mode, const platformer::Drawing& drawing, int players,
                         const Rules& rules = {}) {
  return setup_on(mode, platformer::draw_level(drawing), players, rules);
}

}  // namespace stackrun::modes
