// The score of a series: the rounds that a room plays from one start to a result. It is what storage keeps.
#pragma once

#include "common/modes/referee.hpp"

namespace stackrun::rooms {

enum class MemberId : std::uint32_t { nobody };

/// Who a seat belongs to. Somebody with an identity who leaves and enters again is the same owner.
struct SeatOwner {
  MemberId member = MemberId::nobody;  ///< Nobody once they have left.
  std::string identity;                ///< Empty for a guest or a bot.
  int index = 0;                       ///< Among the member's seats.
};

/// One seat's part in a series.
struct Entrant {
  SeatOwner owner;
  std::string name;
  std::optional<int> team;  ///< None if everybody plays for themselves.
  std::optional<int> seat;  ///< In the latest round, if they had one there.
  int points = 0;           ///< Rounds won, or cup points.
  int latest_place = 0;     ///< In the latest finished round; 0 if they were not in it.
  bool forfeited = false;
  bool played = false;  ///< They pressed a key in some round.
  int place = 0;        ///< From 1, once the series is finished, unless nobody has a result.
};

struct Series {
  std::uint64_t id = 0;
  const modes::Mode* mode = nullptr;
  bool rated = false;
  bool private_history = false;
  int rounds_played = 0;
  bool finished = false;  ///< Otherwise it is running, or was stopped.
  std::vector<Entrant> entrants;

  /// Frees every seat for the next round.
  void begin_round();
  /// Notes whose this seat of the round is. An owner who has played before keeps their points.
  void seat(const SeatOwner& owner, const modes::Setup& setup, int seat);
  void leave(MemberId member);
  /// Adds a finished round's points, and finishes the series if they decide it.
  void score_round(const modes::MatchState& round);
  /// Everybody who has left loses the series.
  void forfeit_leavers();
  /// Places everybody: by points, then by the latest round, and those who forfeited last.
  void finish();

  /// Whether that seat has played in it, perhaps through an earlier connection of the same identity.
  bool includes(const SeatOwner& owner) const;
  int points_of(MemberId member, int index) const;
  bool has_forfeited(const std::string& identity) const;
};

}  // namespace stackrun::rooms
