// A whole round of Climb: every team's well, and the attacks between them.
#pragma once

#include <span>

#include "common/climb/versions.hpp"
#include "common/climb/well.hpp"

namespace stackrun::climb {

struct World {
  Tick tick;
  std::int32_t goal_row = 0;  ///< 0 for a single team, which climbs for as long as it can.
  std::uint8_t player_count = 0;
  boost::container::static_vector<Well, max_teams> wells;
  Version version = Version::newest;
  STACKRUN_FIELDS(tick, goal_row, player_count, wells, context(version))

  void apply(const Event& event, Cues& cues);
  void apply(const Input& input, Cues& cues);
  void step(Cues& cues);

  /// A team has reached the goal or drowned, or has no rival left. So nobody waits for the others to finish.
  bool over() const;
  std::uint64_t player_hash(int player) const;
  /// The top left corner of each player's runner in its own well, and the origin for anybody else.
  std::vector<Point> positions() const;
  bool valid() const { return is_height(goal_row) && player_count <= max_players && !wells.empty(); }
  auto versions() const { return std::tuple(version, behaviour().builder, behaviour().runners); }
  const Behaviour& behaviour() const { return behaviour_of(version); }

  bool builds(int player) const { return std::ranges::count(wells, player, &Well::builder) > 0; }
  /// None for a player who has left.
  std::optional<int> well_of(int player) const;

 private:
  void send_attack(int sender, Cues& cues);
};

struct Member {
  int player = 0;
  tetris::Handling handling;
};

/// A well in which the first of up to `max_team_size` members builds, with a game that has no pieces yet.
Well make_well(const tetris::World& game, std::span<const Member> members);

}  // namespace stackrun::climb
