#include "common/bots/tetris_routes.hpp"

namespace stackrun::bots {
namespace {

using namespace tetris;

class PieceSet {
 public:
  /// Gives true if the piece is new.
  bool insert(Piece piece) {
    Rows& rows = rows_[static_cast<int>(piece.facing)][piece.low().x];
    const Rows before = rows;
    rows |= row_bit(piece.low().y);
    return rows != before;
  }

 private:
  std::array<std::array<Rows, board_width>, facing_count> rows_{};
};

Placement fallen(const Board& board, Placement from, int rows) {
  if (rows > 0) rows = std::min(rows, board.drop_distance(from.piece));
  return rows > 0 ? Placement{from.piece.moved({0, -rows})} : from;
}

}  // namespace

std::optional<Placement> Airspace::after(Placement from, RouteStep step) const {
  std::optional<Placement> to;
  if (step.key == Key::soft_drop) {
    to = fallen(board, from, from.piece.y - step.row);
  } else if (step.key == Key::left || step.key == Key::right) {
    const Piece shifted = from.piece.moved({step.key == Key::left ? -1 : 1, 0});
    if (board.fits(shifted)) to = Placement{shifted};
  } else {
    to = try_turn(board, from.piece, turn_of(step.key), turns);
  }
  if (!to) return std::nullopt;
  return fallen(board, *to, rows_per_press);
}

Placement Airspace::landing(Placement from) const {
  const Placement landed = fallen(board, from, board_height);
  return {landed.piece.canonical(), landed.spin};
}

std::optional<Placement> Airspace::follow(Placement from, const Route& route) const {
  for (const RouteStep step : route) {
    const std::optional<Placement> to = after(from, step);
    if (!to) return std::nullopt;
    from = *to;
  }
  return landing(from);
}

Routes::Routes(const Airspace& airspace, Placement start) {
  std::array<PieceSet, 3> seen_by_spin;
  const auto visit = [&](std::optional<Placement> at, int parent, RouteStep step) {
    if (!at || !seen_by_spin[static_cast<int>(at->spin)].insert(at->piece)) return;
    nodes_.push_back({*at, airspace.landing(*at), parent, step});
  };
  const auto take = [&](int from, RouteStep step) {
    visit(airspace.after(nodes_[from].at, step), from, step);
  };
  nodes_.reserve(128);
  visit(start, 0, {});
  // Soft drop is slow, so everything that presses alone can reach comes before each further soft drop.
  for (int pressed = 0, dropped = 0; dropped < std::ssize(nodes_);) {
    for (; pressed < std::ssize(nodes_); ++pressed) {
      for (const Key key : {Key::cw, Key::ccw, Key::half, Key::left, Key::right}) {
        if (is_direction(key) || start.piece.shape != Shape::o) take(pressed, {key});
      }
    }
    for (; dropped < pressed; ++dropped) {
      const Piece piece = nodes_[dropped].at.piece;
      const int ground = piece.y - (piece.low().y - nodes_[dropped].landing.piece.low().y);
      const int highest = airspace.stops_midway ? piece.y - 1 : std::min(ground, piece.y - 1);
      for (int row = ground; row <= highest; ++row) take(dropped, {Key::soft_drop, row});
    }
  }
}

std::vector<Placement> Routes::landings() const {
  std::vector<Placement> found;
  found.reserve(nodes_.size());
  PieceSet seen;
  for (const Node& node : nodes_) {
    if (seen.insert(node.landing.piece)) {
      found.push_back(node.landing);
    } else if (node.landing.spin != Spin::none) {
      Spin& best = std::ranges::find(found, node.landing.piece, &Placement::piece)->spin;
      best = std::max(best, node.landing.spin);
    }
  }
  return found;
}

std::optional<Route> Routes::to(Placement landing) const {
  const auto end = std::ranges::find(nodes_, landing, &Node::landing);
  if (end == nodes_.end()) return std::nullopt;
  Route route;
  for (auto node = end; node != nodes_.begin(); node = nodes_.begin() + node->parent)
    route.push_back(node->step);
  std::ranges::reverse(route);
  return route;
}

}  // namespace stackrun::bots
