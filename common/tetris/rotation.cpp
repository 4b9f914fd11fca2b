#include "common/tetris/rotation.hpp"

namespace stackrun::tetris {
namespace {

Spin t_spin(const Board& board, Piece piece, bool far_kick) {
  const auto solid = [&](int corner) {
    const int index = (static_cast<int>(piece.facing) + corner) % facing_count;
    return int{board.solid(piece.corner() + t_corners[index])};
  };
  const int front = solid(0) + solid(1);
  if (front + solid(2) + solid(3) < 3) return Spin::none;
  return front == 2 || far_kick ? Spin::full : Spin::mini;
}

bool is_stuck(const Board& board, Piece piece) {
  constexpr std::array<Point, 4> ways = {{{0, 1}, {-1, 0}, {1, 0}, {0, -1}}};
  return std::ranges::none_of(ways, [&](Point way) { return board.fits(piece.moved(way)); });
}

}  // namespace

Spin spin_of(const Board& board, Piece piece, bool far_kick, RotationRules rules) {
  const Spin spin = piece.shape == Shape::t ? t_spin(board, piece, far_kick) : Spin::none;
  return spin == Spin::none && rules.all_spins && is_stuck(board, piece) ? Spin::mini : spin;
}

std::optional<Placement> try_rotate(const Board& board, Piece piece, Rotation rotation, RotationRules rules) {
  const Kicks tries = kicks(piece.shape, piece.facing, rotation, rules.srs_plus);
  piece.facing = rotated(piece.facing, rotation);
  for (int index = 0; index < tries.count; ++index) {
    const Piece kicked = piece.moved(tries.shifts[index]);
    if (board.fits(kicked))
      return Placement{kicked, spin_of(board, kicked, is_far_kick(rotation, index), rules)};
  }
  return std::nullopt;
}

}  // namespace stackrun::tetris
