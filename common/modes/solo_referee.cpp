#include "common/modes/solo_referee.hpp"

#include "common/modes/ranking.hpp"

namespace stackrun::modes {

void SoloReferee::judge(MatchState& state) {
  const bool timed = state.setup.mode->metric == Metric::time_ticks;
  const int seats = static_cast<int>(state.worlds.size());
  const int settled = ticks_played_by_all(state);
  const auto sort_key = [&](int seat) -> std::int64_t {
    const tetris::World& world = tetris_world(state, seat);
    if (!timed) return world.stats.score;
    // Any finish beats the runs that ended early, which rank by how far they got.
    return world.status == tetris::Status::finished ? tetris::max_count - world.stats.ticks
                                                    : -world.remaining();
  };
  for (int seat = 0; seat < seats; ++seat) {
    Standing& standing = state.standings[seat];
    if (in_play(state, seat) || standing.place != 0) continue;
    const tetris::World& world = tetris_world(state, seat);
    if (!timed) standing.score = world.stats.score;
    if (!timed || world.status != tetris::Status::finished) continue;
    standing.score = world.stats.ticks;
    // Its place is open until every rival has played that far.
    if (world.stats.ticks >= settled) continue;
    standing.place = 1;
    for (int rival = 0; rival < seats; ++rival) standing.place += sort_key(rival) > sort_key(seat) ? 1 : 0;
  }
  if (settled < tetris::max_count) return;
  std::vector<std::int64_t> sort_keys(seats);
  for (int seat = 0; seat < seats; ++seat) sort_keys[seat] = sort_key(seat);
  finish_by_sort_key(state, sort_keys);
}

bool exceeds_human_pace(const World& world) {
  constexpr std::int64_t max_pieces_per_second = 12;
  const tetris::Stats& stats = world.as<tetris::World>().stats;
  return std::int64_t{stats.pieces} * ticks_per_second > max_pieces_per_second * stats.ticks;
}

}  // namespace stackrun::modes
