#include "common/bots/tetris_search.hpp"

#include <limits>

#include "common/bots/tetris_evaluation.hpp"
#include "common/tetris/placements.hpp"

namespace stackrun::bots {
namespace {

using namespace tetris;

/// Each turn a player has two pieces to pick from: the next one and a spare. While hold is empty the falling
/// piece is the spare, so every line of play uses up the same pieces.
struct Node {
  Board board;
  Chain chain;
  Shape spare = Shape::i;
  int pending = 0;  ///< Garbage lines that wait.
  int risen = 0;    ///< Garbage lines under the board. Their holes are unknown, so they only add height.
  int earned = 0;   ///< By the moves so far.
  int score = 0;    ///< That, and the worth of the position.
  int first_choice = 0;
  int serial = 0;  ///< Breaks ties, so that every standard library sorts alike.
};

bool better(const Node& a, const Node& b) {
  return a.score != b.score ? a.score > b.score : a.serial < b.serial;
}

/// Remembers recent positions of one ply, since many orders of moves lead to the same one.
class Transpositions {
 public:
  explicit Transpositions(int nodes)
      : entries_(std::bit_ceil(static_cast<unsigned>(std::clamp(nodes, 1, 1 << 16)))) {}

  /// Gives true unless the position has been reached with as much earned.
  bool improves(const Node& node, int ply) {
    std::uint64_t hash =
        ply + 8 * (static_cast<int>(node.spare) + 8 * (node.chain.combo + 1 + 64 * node.risen));
    hash = hash * 2 + (node.chain.back_to_back >= 0 ? 1 : 0);
    for (const Rows column : node.board.columns) hash = (std::rotl(hash, 29) ^ column) * 0x9E3779B97F4A7C15;
    Entry& entry = entries_[(hash >> 44) & (entries_.size() - 1)];
    const auto check = static_cast<std::uint32_t>(hash >> 12);
    if (entry.check == check && entry.earned >= node.earned) return false;
    entry = {check, node.earned};
    return true;
  }

 private:
  struct Entry {
    std::uint32_t check = 0;
    int earned = std::numeric_limits<int>::min();
  };
  std::vector<Entry> entries_;
};

class BeamSearch {
 public:
  BeamSearch(const World& world, const SearchLimits& limits, const Weights& weights)
      : config_(world.config), behaviour_(world.behaviour()), weights_(weights), seen_(limits.nodes / 4) {
    root_ = {world.stack.board, world.chain, world.hold.value_or(world.falling->piece.shape),
             world.garbage.pending_lines()};
    if (world.hold) pieces_.push_back(world.falling->piece.shape);
    pieces_.insert(pieces_.end(), world.previews().begin(), world.previews().end());
    if (pieces_.empty()) pieces_.push_back(root_.spare);
    depth_ = std::min(limits.depth, static_cast<int>(pieces_.size()));
    ply_nodes_ = limits.nodes / std::max(depth_ - 1, 1);
  }

  /// The index of the best choice.
  int run(std::span<const Choice> choices, int error, Random& random) {
    start_ply(0);
    for (int index = 0; index < std::ssize(choices); ++index) {
      Node from = root_;
      from.first_choice = index;
      from.earned = random.below(error + 1);
      place(from, choices[index].placement);
    }
    int best = 0;
    std::vector<Node> parents;
    while (!children_.empty()) {
      prune();
      std::ranges::sort(children_, better);
      best = children_.front().first_choice;
      const bool agreed =
          std::ranges::all_of(children_, [&](const Node& node) { return node.first_choice == best; });
      if (ply_ + 1 == depth_ || agreed) break;
      parents.swap(children_);
      start_ply(ply_ + 1);
      for (auto parent = parents.begin(); parent != parents.end() && tried_ < ply_nodes_; ++parent)
        expand(*parent);
    }
    return best;
  }

 private:
  void start_ply(int ply) {
    constexpr int least_children = 30;
    ply_ = ply;
    tried_ = 0;
    children_.clear();
    width_ = ply + 1 == depth_ ? 1 : ply_nodes_ / least_children + 1;
    threshold_ = std::numeric_limits<int>::min();
    later_t_pieces_ = static_cast<int>(std::count(pieces_.begin() + ply + 1, pieces_.end(), Shape::t));
  }

  void expand(const Node& parent) {
    const auto place_all = [&](Shape shape) {
      const std::optional<Piece> start = parent.board.spawn_position(shape);
      if (!start) return;
      for (const Placement placement : find_placements(parent.board, *start, {config_.rotation}))
        place(parent, placement);
    };
    place_all(pieces_[ply_]);
    if (parent.spare != pieces_[ply_]) place_all(parent.spare);
  }

  void place(const Node& parent, Placement placement) {
    const Shape shape = placement.piece.shape;
    Node node = parent;
    node.serial = ++tried_;
    if (shape != pieces_[ply_]) node.spare = pieces_[ply_];
    node.board.place(placement.piece);
    const Clear clear = node.chain.lock(node.board, placement.spin);
    node.board.remove(clear.rows);
    const int attack = attack_for(clear, config_.attack);
    const int rising = clear.lines == 0 ? std::min<int>(node.pending, config_.garbage_cap) : 0;
    node.pending = std::max(node.pending - attack - rising, 0);
    node.risen += rising;
    if (locks_out(placement.piece.moved({0, std::min(parent.risen, board_height)}), clear, behaviour_) ||
        blocks_spawn(node))
      return;
    node.earned += evaluate_move(shape, clear, attack, weights_.move);
    if (!seen_.improves(node, ply_)) return;
    node.score = node.earned + evaluate(node);
    if (node.score <= threshold_) return;
    children_.push_back(node);
    if (std::ssize(children_) >= 2 * width_) prune();
  }

  static bool blocks_spawn(const Node& node) {
    const auto& columns = node.board.columns;
    return top_of(columns[3] | columns[4] | columns[5] | columns[6]) + node.risen > visible_rows;
  }

  int evaluate(const Node& node) const {
    const bool spare_t = node.spare == Shape::t;
    const BoardContext context = {node.risen + node.pending, later_t_pieces_ + (spare_t ? 1 : 0)};
    return evaluate_board(node.board, context, weights_) +
           (node.chain.back_to_back >= 0 ? weights_.back_to_back : 0) + (spare_t ? weights_.spare_t : 0) +
           (node.spare == Shape::i ? weights_.spare_i : 0);
  }

  void prune() {
    if (std::ssize(children_) <= width_) return;
    std::ranges::nth_element(children_, children_.begin() + width_ - 1, better);
    children_.resize(width_);
    threshold_ = children_.back().score;
  }

  const Config& config_;
  const Behaviour& behaviour_;
  const Weights& weights_;
  Transpositions seen_;
  Node root_;
  std::vector<Shape> pieces_;  ///< The next piece at each ply.
  int depth_ = 0;
  int ply_nodes_ = 0;

  int ply_ = 0;
  int tried_ = 0;
  int width_ = 0;
  int threshold_ = 0;
  int later_t_pieces_ = 0;
  std::vector<Node> children_;
};

}  // namespace

Choice search(const World& world, std::span<const Choice> choices, const SearchLimits& limits,
              const Weights& weights, Random& random) {
  return choices[BeamSearch(world, limits, weights).run(choices, limits.error, random)];
}

}  // namespace stackrun::bots
