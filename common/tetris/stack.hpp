// A board with the colour of each cell, and its form in text.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/tetris/board.hpp"

namespace stackrun::tetris {

/// What a cell holds. The first seven match Shape.
enum class Colour : std::uint8_t { i, o, t, j, l, s, z, garbage, empty };

constexpr Colour colour_of(Shape shape) { return static_cast<Colour>(shape); }

struct Stack {
  Board board;
  std::array<Board, 3> colour_bits;  ///< Each holds one bit of every solid cell's Colour.
  STACKRUN_FIELDS(board, colour_bits)

  /// Empty outside the board.
  Colour colour(Point cell) const;
  /// The rows that hold any garbage.
  Rows garbage_rows() const;

  /// Fills an empty cell of the board.
  void paint(Point cell, Colour colour);
  /// Empties a cell of the board.
  void erase(Point cell);
  void place(Piece piece);
  void remove(Rows rows);
  /// As Board::raise.
  bool raise(int rows, int hole);
};

/// Reads rows of ten characters, top row first: `.` is empty, a piece's letter has its colour, and anything
/// else is garbage. Throws std::invalid_argument, naming the row, if they are no board.
Stack parse_stack(std::span<const std::string> rows);

/// Rows of `#` and `.`, top row first, without the empty rows on top.
std::vector<std::string> board_rows(const Board& board);

/// Reads piece letters in either case. Throws std::invalid_argument at any other character but a space.
std::vector<Shape> parse_shapes(std::string_view letters);

}  // namespace stackrun::tetris
