// Playground: one shared world with props, no score and no end.
#include "common/modes/catalog.hpp"
#include "common/modes/platformer_match.hpp"

namespace stackrun::modes {

const Mode playground = {
    .name = "playground",
    .title = "Playground",
    .summary = "Run about, kick balls and throw crates with the mouse. Nobody wins.",
    .game = Game::platformer,
    .level = LevelKind::open,
    .clock = Clock::room,
    .max_players = platformer::max_players,
    .join_in_progress = true,
    .rules = {"tuning"},
    .make_world = [](const Setup& setup, int /*index*/,
                     Tick start) { return make_platformer_world(setup, {}, start); },
    .make_referee = [](const Setup& /*setup*/, std::uint64_t /*seed*/) -> OwnedReferee {
      return std::make_unique<SharedWorldReferee>();
    },
};

}  // namespace stackrun::modes
