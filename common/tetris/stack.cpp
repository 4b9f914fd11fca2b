#include "common/tetris/stack.hpp"

#include <stdexcept>

namespace stackrun::tetris {

Colour Stack::colour(Point cell) const {
  if (Board{}.solid(cell) || !board.solid(cell)) return Colour::empty;
  int value = 0;
  for (int bit = 0; bit < std::ssize(colour_bits); ++bit) value |= int{colour_bits[bit].solid(cell)} << bit;
  return static_cast<Colour>(value);
}

Rows Stack::garbage_rows() const {
  Rows rows = 0;
  for (int x = 0; x < board_width; ++x) {
    rows |= colour_bits[0].columns[x] & colour_bits[1].columns[x] & colour_bits[2].columns[x];
  }
  return rows;
}

void Stack::paint(Point cell, Colour colour) {
  board.columns[cell.x] |= row_bit(cell.y);
  for (int bit = 0; bit < std::ssize(colour_bits); ++bit) {
    if ((static_cast<int>(colour) >> bit & 1) != 0) colour_bits[bit].columns[cell.x] |= row_bit(cell.y);
  }
}

void Stack::erase(Point cell) {
  board.columns[cell.x] &= ~row_bit(cell.y);
  for (Board& bits : colour_bits) bits.columns[cell.x] &= ~row_bit(cell.y);
}

void Stack::place(Piece piece) {
  for (const Point cell : piece.cells()) paint(cell, colour_of(piece.shape));
}

void Stack::remove(Rows rows) {
  board.remove(rows);
  for (Board& bits : colour_bits) bits.remove(rows);
}

bool Stack::raise(int rows, int hole) {
  static_assert(static_cast<int>(Colour::garbage) == 0b111);
  for (Board& bits : colour_bits) bits.raise(rows, hole);
  return board.raise(rows, hole);
}

Stack parse_stack(std::span<const std::string> rows) {
  const int height = static_cast<int>(rows.size());
  if (height > board_height) {
    throw std::invalid_argument("a board has at most 40 rows, not " + std::to_string(height));
  }
  Stack stack;
  for (int index = 0; index < height; ++index) {
    const std::string& row = rows[index];
    if (row.size() != board_width) {
      throw std::invalid_argument("row " + std::to_string(index + 1) + " of the board has " +
                                  std::to_string(row.size()) + " characters, not 10");
    }
    for (int x = 0; x < board_width; ++x) {
      if (row[x] == '.') continue;
      const std::optional<Shape> shape = shape_named(row[x]);
      stack.paint({x, height - 1 - index}, shape ? colour_of(*shape) : Colour::garbage);
    }
  }
  return stack;
}

std::vector<std::string> board_rows(const Board& board) {
  std::vector<std::string> rows;
  for (int y = board.height() - 1; y >= 0; --y) {
    std::string& row = rows.emplace_back();
    for (int x = 0; x < board_width; ++x) row += board.solid({x, y}) ? '#' : '.';
  }
  return rows;
}

std::vector<Shape> parse_shapes(std::string_view letters) {
  std::vector<Shape> shapes;
  for (const char letter : letters) {
    if (letter == ' ') continue;
    const std::optional<Shape> shape = shape_named(letter);
    if (!shape) {
      throw std::invalid_argument("a queue takes the letters I, O, T, J, L, S and Z, not \"" +
                                  std::string(letters) + "\"");
    }
    shapes.push_back(*shape);
  }
  return shapes;
}

}  // namespace stackrun::tetris
