// Which cells of the playfield are solid, as one bit mask for each column.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "common/tetris/piece.hpp"

namespace stackrun::tetris {

/// A set of rows: bit y stands for row y.
using Rows = std::uint64_t;

constexpr Rows row_bit(int y) { return Rows{1} << y; }
constexpr Rows rows_below(int y) { return row_bit(y) - 1; }
/// One more than the highest row in the set.
constexpr int top_of(Rows rows) { return static_cast<int>(std::bit_width(rows)); }

struct Board {
  std::array<Rows, board_width> columns{};
  STACKRUN_FIELDS(columns)

  constexpr bool operator==(const Board&) const = default;

  /// Everything outside the board counts as solid.
  constexpr bool solid(Point cell) const {
    if (cell.x < 0 || cell.x >= board_width || cell.y < 0 || cell.y >= board_height) return true;
    return (columns[cell.x] & row_bit(cell.y)) != 0;
  }

  constexpr bool fits(Piece piece) const {
    if (!piece.valid()) return false;
    Rows overlap = 0;
    for (const Point cell : piece.cells()) overlap |= columns[cell.x] & row_bit(cell.y);
    return overlap == 0;
  }

  /// How many rows a piece that fits can fall.
  constexpr int drop_distance(Piece piece) const {
    int distance = board_height;
    for (const Point cell : piece.cells()) {
      distance = std::min(distance, cell.y - top_of(columns[cell.x] & rows_below(cell.y)));
    }
    return distance;
  }
  constexpr Piece dropped(Piece piece) const { return piece.moved({0, -drop_distance(piece)}); }

  /// A new piece moves down one row at once if it can. None if the stack is in the way.
  constexpr std::optional<Piece> spawn_position(Piece piece) const {
    if (!fits(piece)) return std::nullopt;
    return fits(piece.moved({0, -1})) ? piece.moved({0, -1}) : piece;
  }
  constexpr std::optional<Piece> spawn_position(Shape shape) const {
    return spawn_position(Piece::spawned(shape));
  }

  constexpr Rows used_rows() const {
    Rows rows = 0;
    for (const Rows column : columns) rows |= column;
    return rows;
  }
  constexpr Rows full_rows() const {
    Rows rows = ~Rows{0};
    for (const Rows column : columns) rows &= column;
    return rows;
  }
  constexpr int height() const { return top_of(used_rows()); }
  constexpr bool empty() const { return used_rows() == 0; }

  constexpr void place(Piece piece) {
    for (const Point cell : piece.cells()) columns[cell.x] |= row_bit(cell.y);
  }

  /// Removes the rows, and moves everything above them down.
  constexpr void remove(Rows rows) {
    for (; rows != 0; rows = (rows & (rows - 1)) >> 1) {
      const Rows kept = rows_below(std::countr_zero(rows));
      for (Rows& column : columns) column = (column & kept) | ((column >> 1) & ~kept);
    }
  }

  /// Pushes up to `board_height` rows in from below, solid but for the column `hole`. Gives false if that
  /// pushed a cell off the top.
  constexpr bool raise(int rows, int hole) {
    const bool contained = height() + rows <= board_height;
    for (int x = 0; x < board_width; ++x) {
      columns[x] = ((columns[x] << rows) | (x == hole ? 0 : rows_below(rows))) & rows_below(board_height);
    }
    return contained;
  }

  constexpr bool valid() const { return height() <= board_height; }
};

}  // namespace stackrun::tetris
