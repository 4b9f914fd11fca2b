#include "common/modes/battle_referee.hpp"

#include <map>

namespace stackrun::modes {

World make_battle_world(const Setup& setup, int seat, Tick start) {
  return make_tetris_world(setup, seat, start, {.speed_curve = tetris::SpeedCurve::battle});
}

void BattleReferee::observe(MatchState& state, int world, const Cue& cue) {
  TetrisReferee::observe(state, world, cue);
  if (static_cast<tetris::CueKind>(cue.kind) == tetris::CueKind::attack && cue.args[0] > 0) {
    route(state, {.sender = world, .lines = cue.args[0], .received = cue.args[2]});
  }
}

void BattleReferee::judge(MatchState& state) {
  for (int seat = 0; seat < std::ssize(state.worlds); ++seat) {
    if (state.standings[seat].place == 0 && !in_play(state, seat))
      return place_teams(state, ticks_played_by_all(state));
  }
}

void BattleReferee::place_teams(MatchState& state, int settled) {
  const int seats = static_cast<int>(state.worlds.size());
  // A team lasts as long as its last player. A world's own count of ticks stops when it is out.
  std::map<int, int> lasted;
  for (int seat = 0; seat < seats; ++seat) {
    int& ticks = lasted[state.setup.seats[seat].team];
    ticks = std::max(ticks, in_play(state, seat) ? tetris::max_count : tetris_world(state, seat).stats.ticks);
  }
  const auto lasting = [&](int ticks) {
    return static_cast<int>(
        std::ranges::count_if(lasted, [&](const auto& team) { return team.second >= ticks; }));
  };
  state.finished = lasting(settled) <= (lasted.size() > 1 ? 1 : 0);
  for (int seat = 0; seat < seats; ++seat) {
    const int ticks = lasted[state.setup.seats[seat].team];
    if (state.standings[seat].place != 0 || (ticks >= settled && !state.finished)) continue;
    state.standings[seat] = {1 + lasting(ticks + 1), tetris_world(state, seat).stats.attack};
  }
}

void BattleReferee::route(MatchState& state, const Attack& attack) {
  send_garbage(state, attack, any_of(rivals_of(state, attack.sender)));
}

void BattleReferee::send_garbage(MatchState& state, const Attack& attack, int target) {
  if (target == tetris::no_seat) return;
  const int seen_plus_one = state.worlds.size() == 2 ? attack.received + 1 : 0;
  int hole = random().below(tetris::board_width);
  int run = 0;
  for (int line = 1; line <= attack.lines; ++line) {
    ++run;
    const bool moves = random().percent(state.setup.rules.messiness_percent);
    if (!moves && line < attack.lines && run < tetris::GarbageBatch::max_lines) continue;
    state.send(target, make_event(tetris::EventKind::garbage, {run, hole, attack.sender, seen_plus_one}));
    if (moves) hole = another_hole(random(), hole);
    run = 0;
  }
}

std::vector<int> BattleReferee::rivals_of(const MatchState& state, int seat) {
  const std::vector<Seat>& seats = state.setup.seats;
  std::vector<int> rivals;
  for (int other = 0; other < std::ssize(seats); ++other) {
    if (seats[other].team != seats[seat].team && in_play(state, other)) rivals.push_back(other);
  }
  return rivals;
}

int BattleReferee::any_of(const std::vector<int>& seats) {
  return seats.empty() ? tetris::no_seat : seats[random().below(static_cast<int>(seats.size()))];
}

}  // namespace stackrun::modes
