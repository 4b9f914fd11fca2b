// Finds the key presses that take a falling piece to each place where it can lock.
#pragma once

#include <vector>

#include "common/core/input.hpp"
#include "common/tetris/rotation.hpp"

namespace stackrun::bots {

/// One press of a shift or turn key, or soft drop held until the piece's box is down to `row`.
struct RouteStep {
  Key key = Key::left;
  int row = 0;
};

/// What comes before the hard drop.
using Route = std::vector<RouteStep>;

/// What a piece moves through, and how.
struct Airspace {
  tetris::Board board;
  tetris::TurnRules turns;
  int rows_per_press = 0;     ///< How far gravity takes the piece between two presses.
  bool stops_midway = false;  ///< Soft drop can be let go on any row, not only on the ground.

  /// None if the press does nothing.
  std::optional<tetris::Placement> after(tetris::Placement from, RouteStep step) const;
  /// What a hard drop from here locks, as a canonical piece.
  tetris::Placement landing(tetris::Placement from) const;
  /// What following the route from here and then hard dropping locks.
  std::optional<tetris::Placement> follow(tetris::Placement from, const Route& route) const;
};

class Routes {
 public:
  Routes(const Airspace& airspace, tetris::Placement start);

  /// Every set of cells on which the piece can lock, once, with its best spin. The quickest come first.
  std::vector<tetris::Placement> landings() const;
  /// The route with the fewest soft drops, and then about the fewest presses, to one of `landings`.
  std::optional<Route> to(tetris::Placement landing) const;

 private:
  struct Node {
    tetris::Placement at;
    tetris::Placement landing;
    int parent = 0;
    RouteStep step;
  };

  std::vector<Node> nodes_;
};

}  // namespace stackrun::bots
