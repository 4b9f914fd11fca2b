// Climb: teams of a builder and runners race up their wells. The world decides all but the random numbers.
#include <map>

#include "common/climb/world.hpp"
#include "common/modes/catalog.hpp"
#include "common/modes/ranking.hpp"
#include "common/modes/tetris_referee.hpp"

namespace stackrun::modes {
namespace {

/// The seats of each team, in the order of their wells.
using Teams = std::map<int, std::vector<int>>;

bool playable(const Teams& teams) {
  return teams.size() <= climb::max_teams && std::ranges::all_of(teams, [](const auto& team) {
           return team.second.size() >= climb::min_team_size && team.second.size() <= climb::max_team_size;
         });
}

/// The teams that the players chose, if those can play. Otherwise as many teams as can, of neighbouring
/// seats, so that people who share a window play together.
Teams teams_of(const Setup& setup) {
  const auto seats = static_cast<int>(setup.seats.size());
  Teams teams;
  for (int seat = 0; seat < seats; ++seat) teams[setup.seats[seat].team].push_back(seat);
  if (setup.rules.teams > 0 && playable(teams)) return teams;

  const int fewest = (seats + climb::max_team_size - 1) / climb::max_team_size;
  const int most = std::clamp(seats / climb::min_team_size, fewest, climb::max_teams);
  const int count = setup.rules.teams > 0 ? std::clamp(setup.rules.teams, fewest, most) : most;
  teams.clear();
  for (int seat = 0; seat < seats; ++seat) teams[seat * count / seats].push_back(seat);
  return teams;
}

void form_teams(Setup& setup) {
  for (const auto& [team, seats] : teams_of(setup)) {
    for (const int seat : seats) setup.seats[seat].team = team;
  }
}

World make_climb_world(const Setup& setup, int /*index*/, Tick start) {
  climb::World world = {.tick = start,
                        .player_count = static_cast<std::uint8_t>(setup.seats.size()),
                        .version = static_cast<climb::Version>(setup.rules_version())};
  // A room keeps the rules of its earlier games, and of those for Tetris only the kicks count here.
  const Setup builder = {.rules = {.kicks = setup.rules.kicks},
                         .seats = {Seat{}},
                         .chosen_version = static_cast<int>(world.behaviour().builder)};
  const World game = make_tetris_world(builder, 0, start, {});
  for (const auto& [team, seats] : teams_of(setup)) {
    std::vector<climb::Member> members;
    for (std::size_t turn = 0; turn < seats.size(); ++turn) {
      const int seat = seats[(setup.round + turn) % seats.size()];
      members.push_back({seat, setup.seats[seat].handling.clamped()});
    }
    world.wells.push_back(climb::make_well(game.as<tetris::World>(), members));
  }
  if (world.wells.size() > 1) world.goal_row = setup.rules.goal_rows;
  return World(std::move(world));
}

/// Keeps one well supplied with one kind of roll. Copies deal the same rolls.
struct RollDealer {
  climb::EventKind kind;
  Random random;
  int dealt = 0;

  void deal(MatchState& state, int well, const climb::RollQueue& rolls) {
    constexpr int all_digits = 100'000'000;
    static_assert(climb::rolls_per_event == 8);
    for (; dealt - rolls.drawn <= climb::rolls_per_event; dealt += climb::rolls_per_event) {
      state.send(0, make_event(kind, {random.below(all_digits), well}));
    }
  }
};

class ClimbReferee final : public Referee {
 public:
  explicit ClimbReferee(Random random) : randomizer_(random.fork(), {}) {
    items_.assign(climb::max_teams, {climb::EventKind::item_rolls, random.fork()});
    rubble_.assign(climb::max_teams, {climb::EventKind::rubble_rolls, random.fork()});
    for (int well = 0; well < climb::max_teams; ++well) randomizer_.reset(well);
  }

  void join(MatchState& state, int /*seat*/) override { deal(state); }

  void leave(MatchState& state, int seat) override {
    state.send(0, make_event(platformer::EventKind::leave, {seat}));
  }

  void observe(MatchState& /*state*/, int /*world*/, const Cue& /*cue*/) override {}

  void judge(MatchState& state) override {
    const climb::World& world = world_of(state);
    if (!world.over()) return deal(state);
    std::vector<std::int64_t> merit(state.standings.size());
    auto well = world.wells.begin();
    for (const auto& [team, seats] : teams_of(state.setup)) {
      for (const int seat : seats) {
        state.standings[seat].score = well->best_row;
        merit[seat] = std::int64_t{static_cast<int>(well->status)} << 32 | well->best_row;
      }
      ++well;
    }
    finish_by_sort_key(state, merit);
  }

 private:
  static const climb::World& world_of(const MatchState& state) { return state.worlds[0].as<climb::World>(); }

  void deal(MatchState& state) {
    const climb::World& world = world_of(state);
    for (int index = 0; index < std::ssize(world.wells); ++index) {
      const climb::Well& well = world.wells[index];
      while (std::optional<Event> pieces = randomizer_.deal(index, well.game.drawn)) {
        pieces->args[1] = index;
        state.send(0, *pieces);
      }
      items_[index].deal(state, index, well.item_rolls);
      rubble_[index].deal(state, index, well.rubble_rolls);
    }
  }

  BagRandomizer randomizer_;
  std::vector<RollDealer> items_;
  std::vector<RollDealer> rubble_;
};

}  // namespace

const Mode climb_mode = {
    .name = "climb",
    .title = "Climb",
    .summary = "One player builds with Tetris pieces, and the rest climb the stack ahead of the lava.",
    .game = Game::climb,
    .clock = Clock::room,
    .format = Format::rotation,
    .min_players = climb::min_team_size,
    .max_players = climb::max_players,
    .usual_players = 4,
    .has_retry = true,
    .rules = {"goal_rows", "teams", "kicks"},
    .make_world = make_climb_world,
    .make_referee = [](const Setup& /*setup*/, std::uint64_t seed) -> OwnedReferee {
      return std::make_unique<ClimbReferee>(Random{seed});
    },
    .form_teams = form_teams,
};

}  // namespace stackrun::modes
