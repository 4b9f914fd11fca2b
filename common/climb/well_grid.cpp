#include "common/climb/well_grid.hpp"

namespace stackrun::climb {

using tetris::board_width;
using tetris::Rows;

bool WellGrid::in_path(tetris::Piece piece, const Box& box) const {
  if (cell_of(box.right() - 1) < piece.low().x || cell_of(box.x) > piece.high().x) return false;
  const int rows = board.drop_distance(piece);
  return rows > 0 && std::ranges::any_of(piece.cells(), [&](Point cell) {
           return platformer::hull(box_of(cell - Point{0, 1}), box_of(cell - Point{0, rows})).overlaps(box);
         });
}

bool WellGrid::walls_in(const Box& box) const {
  const Point start = cell_at(box.centre());
  if (board.solid(start)) return true;
  if (!has_roof_over(box)) return false;
  // Floods outwards from the box, every row of a column at once.
  std::array<Rows, board_width + 2> reached{};
  reached[start.x + 1] = tetris::row_bit(start.y);
  for (bool spread = true; spread;) {
    spread = false;
    for (int x = 0; x < board_width; ++x) {
      Rows& here = reached[x + 1];
      if (here > board.columns[x]) return false;
      const Rows next = (here | here << 1 | here >> 1 | reached[x] | reached[x + 2]) & ~board.columns[x];
      spread = spread || next != here;
      here = next;
    }
  }
  return true;
}

}  // namespace stackrun::climb
