// What a mode is: the facts that rooms and menus need, and how to make its worlds and its referee.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "common/modes/game.hpp"
#include "common/modes/rules.hpp"
#include "common/modes/world.hpp"
#include "common/platformer/level.hpp"
#include "common/tetris/handling.hpp"

namespace stackrun::modes {

class OwnedReferee;
struct Mode;

/// What a player asks for who does not mind. No seat in a match has it.
inline constexpr int any_team = -1;

struct Seat {
  std::string name;
  int team = 0;  ///< Seats with the same team win together. Without teams, each seat has its own number.
  tetris::Handling handling;
  bool bot = false;
};

/// Everything public about a match. With it, any client can make the worlds that keyframes then fill.
struct Setup {
  const Mode* mode = nullptr;
  Rules rules;
  std::shared_ptr<const platformer::Level> level;  ///< Null in a Tetris mode.
  std::vector<Seat> seats;
  int round = 0;  ///< Within a series, from 0.
  std::optional<int>
      chosen_version;  ///< Of the game's rules, for a replay or a scenario. None is the newest.

  int rules_version() const;
  int world_count() const;
  bool has_teams() const;
  /// Gives the seat the next team in turn, or without teams its own number.
  void add_seat(Seat seat = {});
};

/// What a mode needs of its level.
enum class LevelKind {
  none,
  course,  ///< One with a finish.
  open,    ///< Any.
};

/// Whose clock steps the worlds.
enum class Clock {
  player,  ///< One world for each seat, with that seat as its player 0.
  room,    ///< One world for all, in which a seat's number is its player.
};

/// What a standing's score counts.
enum class Metric { points, time_ticks, attack_lines };

/// How matches add up to a result.
enum class Format {
  single,
  first_to,  ///< Until a team has won `Rules::first_to` matches.
  cup,       ///< Points by place over `Rules::cup_levels` levels.
  rotation,  ///< A round for each player of the largest team, and one more if two teams are then level.
};

/// Which results of a mode compete with each other.
struct Leaderboards {
  /// The oldest rules version whose results compare with today's. Raising it retires the mode's leaderboards.
  int since_version = 1;
  std::vector<std::string_view> rules;  ///< Those that can change a seat's own result.
  /// Whether a run is so far beyond any person's that it sets no record. Null if no bound is known.
  bool (*is_too_fast)(const World& world) = nullptr;
};

struct Mode {
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  Game game = Game::tetris;
  LevelKind level = LevelKind::none;
  Clock clock = Clock::player;
  Metric metric = Metric::points;
  Format format = Format::single;
  int min_players = 1;
  int max_players = 1;
  int usual_players = 0;  ///< How many play when one person asks for bots; 0 for `min_players`.
  bool join_in_progress = false;
  bool has_retry = false;  ///< Key::retry acts within a match, so the restart key sends that.
  bool has_undo = false;
  bool has_targeting = false;  ///< Players choose whom they attack, and knockouts count.
  bool has_ghost = false;      ///< Somebody alone can play against their best run.
  bool takes_queue = false;    ///< `Rules::queue` gives the first pieces.
  std::optional<Leaderboards> leaderboards;
  std::vector<std::string_view> rules;  ///< The rows of `rule_table` that matter here.

  /// A world whose `tick` is `start`. It holds nothing random: that comes as events.
  World (*make_world)(const Setup& setup, int index, Tick start) = nullptr;
  OwnedReferee (*make_referee)(const Setup& setup, std::uint64_t seed) = nullptr;
  /// For a mode that is always played in teams: gives every seat its team as a match starts.
  void (*form_teams)(Setup& setup) = nullptr;

  bool needs_level() const { return level != LevelKind::none; }
  bool uses(std::string_view rule) const { return std::ranges::find(rules, rule) != rules.end(); }
  /// The number of teams under these rules, or 0 if everyone plays for themselves.
  int team_count(const Rules& chosen) const { return uses("teams") ? chosen.teams : 0; }
  int world_of(int seat) const { return clock == Clock::player ? seat : 0; }
  int player_of(int seat) const { return clock == Clock::player ? 0 : seat; }
  int seat_of(int world, int player) const { return clock == Clock::player ? world : player; }
};

/// One sentence if this program cannot play the mode under that version of its game's rules, or nothing.
std::string version_problem(const Mode& mode, std::int64_t version);

inline int Setup::rules_version() const {
  return chosen_version ? *chosen_version : info_of(mode->game).newest_rules_version;
}

inline bool Setup::has_teams() const { return mode->team_count(rules) > 0 || mode->form_teams != nullptr; }

inline void Setup::add_seat(Seat seat) {
  const auto index = static_cast<int>(seats.size());
  const int teams = mode->team_count(rules);
  seat.team = teams > 0 ? index % teams : index;
  seats.push_back(std::move(seat));
}

inline int Setup::world_count() const {
  return mode->clock == Clock::player ? static_cast<int>(seats.size()) : 1;
}

}  // namespace stackrun::modes
