// Race: each runner has a world of their own and any number of tries. The best time wins.
#include <algorithm>
#include <limits>

#include "common/modes/catalog.hpp"
#include "common/modes/platformer_match.hpp"
#include "common/modes/ranking.hpp"

namespace stackrun::modes {
namespace {

/// From the moment when everybody has a time until the end. It is longer than a world can lag plus an event
/// can take, so every world learns the end before it gets there.
constexpr int closing_ticks = 5 * ticks_per_second;
/// A lone player keeps the race open by retrying within this long of a finish.
constexpr int solo_pause_ticks = 4 * ticks_per_second;

class RaceReferee final : public Referee {
 public:
  void join(MatchState& state, int seat) override {
    if (end_) send_end(state, seat);
  }

  void leave(MatchState& /*state*/, int /*seat*/) override {}

  void observe(MatchState& state, int world, const Cue& cue) override {
    if (cue.kind != static_cast<int>(platformer::CueKind::finish)) return;
    state.standings[world].score = platformer_world(state, world).best.finish_ticks;
  }

  void judge(MatchState& state) override {
    int racers = 0;
    int with_time = 0;
    int done = 0;
    for (int seat = 0; seat < std::ssize(state.present); ++seat) {
      if (!state.present[seat]) continue;
      ++racers;
      if (state.standings[seat].score) ++with_time;
      if (state.worlds[seat].over()) ++done;
    }
    if (done == racers || (racers == 1 && with_time == 1 && lone_racer_rests(state))) return finish(state);
    if (racers > 1 && with_time == racers && !end_) close(state);
  }

 private:
  static bool lone_racer_rests(const MatchState& state) {
    const auto seat = static_cast<int>(std::ranges::find(state.present, true) - state.present.begin());
    const platformer::World& world = platformer_world(state, seat);
    return world.clock_ticks - world.run_ticks() >= solo_pause_ticks;
  }

  /// The end is one tick for all worlds, so a runner who lags gets the same time as the rest.
  void close(MatchState& state) {
    end_ = std::min(state.now + closing_ticks, Tick{state.setup.rules.time_limit_s * ticks_per_second});
    for (int seat = 0; seat < std::ssize(state.present); ++seat) {
      if (state.present[seat]) send_end(state, seat);
    }
  }

  void send_end(MatchState& state, int seat) const {
    state.send(seat, make_event(platformer::EventKind::set_end, {end_->count}));
  }

  /// A time stands even if its runner has left.
  static void finish(MatchState& state) {
    std::vector<std::int64_t> merit;
    merit.reserve(state.standings.size());
    for (const Standing& standing : state.standings) {
      merit.push_back(-standing.score.value_or(std::numeric_limits<std::int32_t>::max()));
    }
    finish_by_sort_key(state, merit);
  }

  std::optional<Tick> end_;
};

}  // namespace

constexpr platformer::Config race_config = {
    .time_trial = true,
    .respawn_resets_level = true,
    .grab_range = platformer::GrabRange::none,
    .coin_respawn_ticks = 0,
};

const Mode race = {
    .name = "race",
    .title = "Race",
    .summary = "Reach the finish in the shortest time. Retry as often as you like.",
    .game = Game::platformer,
    .level = LevelKind::course,
    .clock = Clock::player,
    .metric = Metric::time_ticks,
    .format = Format::cup,
    .max_players = 128,
    .join_in_progress = true,
    .has_retry = true,
    .has_ghost = true,
    .leaderboards = Leaderboards{.since_version = 2, .rules = {"tuning"}},
    .rules = {"time_limit_s", "cup_levels", "tuning"},
    .make_world = [](const Setup& setup, int /*index*/,
                     Tick start) { return make_platformer_world(setup, race_config, start); },
    .make_referee = [](const Setup& /*setup*/, std::uint64_t /*seed*/) -> OwnedReferee {
      return std::make_unique<RaceReferee>();
    },
};

}  // namespace stackrun::modes
