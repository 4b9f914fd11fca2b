// What a world does with its referee's events. It ignores any that are invalid.
#include <utility>

#include "common/tetris/world.hpp"

namespace stackrun::tetris {
namespace {

bool is_column(int x) { return x >= 0 && x < board_width; }
bool is_seat(int seat) { return seat >= no_seat && std::in_range<std::int8_t>(seat); }

}  // namespace

void World::apply(const Event& event, Cues& cues) {
  if (over()) return;
  const Arguments& args = event.args;
  switch (static_cast<EventKind>(event.kind)) {
    case EventKind::pieces: take_pieces(args[0], cues); break;
    case EventKind::garbage: take_garbage(args, cues); break;
    case EventKind::dig_row: take_dig_row(args[0]); break;
    case EventKind::target:
      if (is_seat(args[0])) targeting.target = static_cast<std::int8_t>(args[0]);
      break;
    case EventKind::knockout:
      if (!std::in_range<std::uint8_t>(args[0]) || !std::in_range<std::uint8_t>(args[1])) break;
      targeting.badge_points = static_cast<std::uint8_t>(args[0]);
      targeting.knockouts = static_cast<std::uint8_t>(args[1]);
      if (is_seat(args[2])) cue(cues, CueKind::knockout, {args[2]});
      break;
  }
}

void World::take_pieces(std::int32_t digits, Cues& cues) {
  for (; digits % 8 > 0 && queue.size() < queue.max_size(); digits /= 8) {
    queue.push_back(static_cast<Shape>(digits % 8 - 1));
  }
  if (!falling) next_piece(cues);
}

void World::take_garbage(const Arguments& args, Cues& cues) {
  const auto [sent, hole, sender, seen_plus_one] = args;
  if (sent < 1 || sent > GarbageBatch::max_lines || !is_column(hole) || !is_seat(sender)) return;
  const int lines = seen_plus_one > 0 ? garbage.cancel_in_flight(sent, seen_plus_one - 1) : sent;
  if (lines == 0 || garbage.pending.size() == garbage.pending.max_size()) return;
  garbage.pending.push_back(
      {static_cast<std::uint8_t>(lines), static_cast<std::uint8_t>(hole), tick + config.garbage_delay_ticks});
  targeting.last_attacker = static_cast<std::int8_t>(sender);
  cue(cues, CueKind::garbage_arrived, {lines, sender});
}

void World::take_dig_row(int hole) {
  if (!is_column(hole) || dig_holes.size() == dig_holes.max_size()) return;
  dig_holes.push_back(static_cast<std::uint8_t>(hole));
  if (!falling) raise_dig_rows();
}

}  // namespace stackrun::tetris
