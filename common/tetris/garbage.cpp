#include "common/tetris/garbage.hpp"

#include "common/tetris/piece.hpp"

namespace stackrun::tetris {

bool GarbageBatch::valid() const { return lines > 0 && hole < board_width; }

int GarbageQueue::pending_lines() const { return ready_lines({max_count}); }

int GarbageQueue::ready_lines(Tick now) const {
  int lines = 0;
  for (const GarbageBatch& batch : pending) lines += batch.ready <= now ? batch.lines : 0;
  return lines;
}

int GarbageQueue::cancel_in_flight(int lines, int seen) {
  count_up(received, lines);
  sent_resolved = std::clamp(seen, sent_resolved, sent);
  const int crossed = std::min(lines, sent - sent_resolved);
  sent_resolved += crossed;
  return lines - crossed;
}

int GarbageQueue::cancel_and_send(int attack) {
  while (attack > 0 && !pending.empty()) attack -= take(attack).lines;
  count_up(sent, attack);
  return attack;
}

GarbageBatch GarbageQueue::take(int limit) {
  GarbageBatch taken = pending.front();
  taken.lines = static_cast<std::uint8_t>(std::min<int>(taken.lines, limit));
  pending.front().lines -= taken.lines;
  if (pending.front().lines == 0) pending.erase(pending.begin());
  return taken;
}

}  // namespace stackrun::tetris
