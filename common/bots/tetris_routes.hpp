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

/// Where a player lets go of soft drop, to shift or turn the piece under something.
enum class TuckPolicy { never, on_the_ground, anywhere };

/// Predicts where key presses take a piece on one board.
struct MoveModel {
  tetris::Board board;
  tetris::RotationRules rotation;
  int rows_per_press = 0;  ///< How far gravity takes the piece between two presses.
  TuckPolicy tucks = TuckPolicy::on_the_ground;

  /// None if the press does nothing.
  std::optional<tetris::Placement> after(tetris::Placement from, RouteStep step) const;
  /// What a hard drop from here locks, as a canonical piece.
  tetris::Placement landing(tetris::Placement from) const;
  /// What following the route from here and then hard dropping locks.
  std::optional<tetris::Placement> follow(tetris::Placement from, const Route& route) const;
};

/// Every set of cells on which the piece can lock, once, with its best spin. The quickest come first.
std::vector<tetris::Placement> find_landings(const MoveModel& move_model, tetris::Placement start);

/// The route with the fewest soft drops, and then about the fewest presses, to one of the landings.
std::optional<Route> find_route(const MoveModel& move_model, tetris::Placement start,
                                tetris::Placement landing);

}  // namespace stackrun::bots
