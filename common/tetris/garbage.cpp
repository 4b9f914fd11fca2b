#include "common/tetris/garbage.hpp"

#include "common/tetris/piece.hpp"

namespace stackrun::tetris {

bool Batch::valid() const { return lines > 0 && hole < board_width; }

int Garbage::pending_lines() const { return ready_lines({max_count}); }

int Garbage::ready_lines(Tick now) const {
  int lines = 0;
  for (const Batch& batch : pending) lines += batch.ready <= now ? batch.lines : 0;
  return lines;
}

int Garbage::cross(int lines, int seen) {
  count_up(received, lines);
  settled = std::clamp(seen, settled, sent);
  const int crossed = std::min(lines, sent - settled);
  settled += crossed;
  return lines - crossed;
}

int Garbage::answer(int attack) {
  while (attack > 0 && !pending.empty()) attack -= take(attack).lines;
  count_up(sent, attack);
  return attack;
}

Batch Garbage::take(int limit) {
  Batch taken = pending.front();
  taken.lines = static_cast<std::uint8_t>(std::min<int>(taken.lines, limit));
  pending.front().lines -= taken.lines;
  if (pending.front().lines == 0) pending.erase(pending.begin());
  return taken;
}

}  // namespace stackrun::tetris
