// stackrun-sim perft: counts placements, to check and to time the generator.
#include <chrono>

#include <fmt/format.h>

#include "common/tetris/placements.hpp"
#include "common/tetris/stack.hpp"
#include "tools/sim/app/command.hpp"
#include "tools/sim/script/text_file.hpp"

namespace stackrun::sim {
namespace {

constexpr std::size_t max_queue_pieces = 12;

tetris::Board read_board(const std::string& file) {
  try {
    return tetris::parse_stack(lines_of(read_text_file(file))).board;
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(file + ": " + error.what());
  }
}

int run_perft(const std::string& letters, const std::string& board_file) {
  const std::vector<tetris::Shape> queue = tetris::parse_shapes(letters);
  if (queue.empty() || queue.size() > max_queue_pieces) {
    throw std::invalid_argument(
        fmt::format("a queue is 1 to {} pieces, not {}", max_queue_pieces, queue.size()));
  }
  const tetris::Board board = board_file.empty() ? tetris::Board{} : read_board(board_file);
  std::uint64_t count = 0;
  for (std::size_t depth = 1; depth <= queue.size(); ++depth) {
    const auto start = std::chrono::steady_clock::now();
    count = tetris::perft(board, std::span(queue).first(depth));
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    fmt::print("depth {}: {} in {:.3f} s\n", depth, count, taken.count());
    std::fflush(stdout);
  }
  fmt::print("{}\n", count);
  return 0;
}

Action configure_perft(CLI::App& app) {
  const auto queue = std::make_shared<std::string>();
  const auto board = std::make_shared<std::string>();
  app.add_option("queue", *queue, "The pieces, such as IOLJSZT")->required();
  app.add_option("--board", *board,
                 "A file of rows of ten characters, top row first, with . for an empty cell");
  return [queue, board] { return run_perft(*queue, *board); };
}

const Command perft_command("perft", "Count the ways to place a queue of Tetris pieces", configure_perft);

}  // namespace
}  // namespace stackrun::sim
