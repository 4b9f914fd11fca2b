// Arena: one shared world, in which stomps and thrown props score. The world keeps the score itself.
#include <set>

#include "common/modes/catalog.hpp"
#include "common/modes/platformer_match.hpp"
#include "common/modes/ranking.hpp"

namespace stackrun::modes {
namespace {

class ArenaReferee final : public SharedWorldReferee {
 public:
  void join(MatchState& state, int seat) override {
    SharedWorldReferee::join(state, seat);
    state.standings[seat].score = 0;
    deserted_ = false;
  }

  void leave(MatchState& state, int seat) override {
    SharedWorldReferee::leave(state, seat);
    std::set<int> teams;
    for (std::size_t other = 0; other < state.present.size(); ++other) {
      if (state.present[other]) teams.insert(state.setup.seats[other].team);
    }
    deserted_ = teams.size() < 2;
  }

  void judge(MatchState& state) override {
    const platformer::World& world = platformer_world(state, 0);
    const auto seats = static_cast<int>(state.present.size());
    // Until a seat's events arrive, its runner is missing or is still the last occupant's.
    const auto playing = [&](int seat) {
      return state.present[seat] && seat < std::ssize(world.players) &&
             world.players[seat].life != platformer::Life::absent;
    };
    for (int seat = 0; seat < seats; ++seat) {
      if (playing(seat)) state.standings[seat].score = world.players[seat].score;
    }
    if (!world.over() && !deserted_) return;

    std::vector<std::int64_t> merit(seats);
    for (int seat = 0; seat < seats; ++seat) {
      if (playing(seat)) merit[seat] = world.team_scores[world.players[seat].team];
      if (!state.present[seat]) merit[seat] = -1;
    }
    finish_by_sort_key(state, merit);
  }

 private:
  bool deserted_ = false;  ///< Somebody left, and no rivals remain.
};

}  // namespace

constexpr platformer::Config arena_config = {
    .combat = true,
    .spawn_rule = platformer::SpawnRule::furthest_from_rivals,
    .respawn_ticks = 75,
    .protection_ticks = 90,
    .grab_range = platformer::GrabRange::near_runner,
};

const Mode arena = {
    .name = "arena",
    .title = "Arena",
    .summary = "Land on a rival's head, or hit them with a crate or a ball, to score.",
    .game = Game::platformer,
    .level = LevelKind::open,
    .clock = Clock::room,
    .format = Format::first_to,
    .min_players = 2,
    .max_players = platformer::max_players,
    .usual_players = 4,
    .join_in_progress = true,
    .rules = {"score_limit", "time_limit_s", "teams", "first_to", "tuning"},
    .make_world = [](const Setup& setup, int /*index*/,
                     Tick start) { return make_platformer_world(setup, arena_config, start); },
    .make_referee = [](const Setup& /*setup*/, std::uint64_t /*seed*/) -> OwnedReferee {
      return std::make_unique<ArenaReferee>();
    },
};

}  // namespace stackrun::modes
