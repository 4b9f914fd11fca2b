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

struct Waypoint {
  Placement at;
  Placement landing;
  int parent = 0;
  RouteStep step;
};

/// Every position that the piece can take, the quickest first, or enough of them to include `goal`.
std::vector<Waypoint> explore(const MoveModel& move_model, Placement start, std::optional<Placement> goal) {
  std::vector<Waypoint> nodes;
  nodes.reserve(128);
  std::array<PieceSet, 3> seen_by_spin;
  bool arrived = false;
  const auto visit = [&](std::optional<Placement> at, int parent, RouteStep step) {
    if (!at || !seen_by_spin[static_cast<int>(at->spin)].insert(at->piece)) return;
    nodes.push_back({*at, move_model.landing(*at), parent, step});
    arrived = arrived || nodes.back().landing == goal;
  };
  const auto take = [&](int from, RouteStep step) {
    visit(move_model.after(nodes[from].at, step), from, step);
  };
  visit(start, 0, {});
  // Soft drop is slow, so everything that presses alone can reach comes before each further soft drop.
  for (int pressed = 0, dropped = 0; pressed < std::ssize(nodes) && !arrived;) {
    for (; pressed < std::ssize(nodes) && !arrived; ++pressed) {
      for (const Key key : {Key::cw, Key::ccw, Key::half, Key::left, Key::right}) {
        if (is_direction(key) || start.piece.shape != Shape::o) take(pressed, {key});
      }
    }
    for (; dropped < pressed && !arrived && move_model.tucks != TuckPolicy::never; ++dropped) {
      const Piece piece = nodes[dropped].at.piece;
      const int ground = piece.y - (piece.low().y - nodes[dropped].landing.piece.low().y);
      const int highest = move_model.tucks == TuckPolicy::anywhere ? piece.y : ground;
      for (int row = ground; row <= highest && row < piece.y; ++row) take(dropped, {Key::soft_drop, row});
    }
  }
  return nodes;
}

}  // namespace

std::optional<Placement> MoveModel::after(Placement from, RouteStep step) const {
  std::optional<Placement> to;
  if (step.key == Key::soft_drop) {
    to = fallen(board, from, from.piece.y - step.row);
  } else if (step.key == Key::left || step.key == Key::right) {
    const Piece shifted = from.piece.moved({step.key == Key::left ? -1 : 1, 0});
    if (board.fits(shifted)) to = Placement{shifted};
  } else {
    to = try_rotate(board, from.piece, rotation_of(step.key), rotation);
  }
  if (!to) return std::nullopt;
  return fallen(board, *to, rows_per_press);
}

Placement MoveModel::landing(Placement from) const {
  const Placement landed = fallen(board, from, board_height);
  return {landed.piece.canonical(), landed.spin};
}

std::optional<Placement> MoveModel::follow(Placement from, const Route& route) const {
  for (const RouteStep step : route) {
    const std::optional<Placement> to = after(from, step);
    if (!to) return std::nullopt;
    from = *to;
  }
  return landing(from);
}

std::vector<Placement> find_landings(const MoveModel& move_model, Placement start) {
  const std::vector<Waypoint> nodes = explore(move_model, start, std::nullopt);
  std::vector<Placement> found;
  found.reserve(nodes.size());
  PieceSet seen;
  for (const Waypoint& node : nodes) {
    if (seen.insert(node.landing.piece)) {
      found.push_back(node.landing);
    } else if (node.landing.spin != Spin::none) {
      Spin& best = std::ranges::find(found, node.landing.piece, &Placement::piece)->spin;
      best = std::max(best, node.landing.spin);
    }
  }
  return found;
}

std::optional<Route> find_route(const MoveModel& move_model, Placement start, Placement landing) {
  const std::vector<Waypoint> nodes = explore(move_model, start, landing);
  auto node = std::ranges::find(nodes, landing, &Waypoint::landing);
  if (node == nodes.end()) return std::nullopt;
  Route route;
  for (; node != nodes.begin(); node = nodes.begin() + node->parent) route.push_back(node->step);
  std::ranges::reverse(route);
  return route;
}

}  // namespace stackrun::bots
