// A round of two teams for tests, whose first well is drawn in text.
#pragma once

#include <string>
#include <vector>

#include "common/climb/world.hpp"

namespace stackrun::climb {

using Drawing = std::vector<std::string>;

inline constexpr int builder = 0;
inline constexpr int runner = 1;

struct DrawnRound {
  /// `@` is where the runner stands. Pieces do not fall by themselves.
  explicit DrawnRound(Drawing rows, std::string_view queue = "OOOOOOO") {
    const tetris::World game = {.config = {.fixed_gravity = 0}};
    world.wells = {make_well(game, std::array<Member, 2>{{{builder}, {runner}}}),
                   make_well(game, std::array<Member, 2>{{{2}, {3}}})};
    for (std::size_t row = 0; row < rows.size(); ++row) {
      const std::size_t column = rows[row].find('@');
      if (column == std::string::npos) continue;
      rows[row][column] = '.';
      stand_in({static_cast<int>(column), static_cast<int>(rows.size() - 1 - row)});
    }
    well().game.stack = tetris::parse_stack(rows);
    world.apply(tetris::pieces_event(tetris::parse_shapes(queue)), cues);
  }

  Well& well() { return world.wells[0]; }
  Well& rival() { return world.wells[1]; }
  Climber& climber() { return well().climbers.front(); }
  Point cell() { return well().stack().cell_at(climber().box().centre()); }
  Drawing rows() { return tetris::board_rows(well().game.stack.board); }

  void stand_in(Point at) { climber().runner.body.box = well().stack().standing_in(at); }
  /// Puts the falling piece's lowest, leftmost corner there.
  void hang_piece(Point low) {
    tetris::Piece& piece = well().game.falling->piece;
    piece = piece.moved(low - piece.low());
  }

  void send(int player, Key key, bool down) {
    world.apply(Input{static_cast<std::uint8_t>(player), key, down}, cues);
  }
  void tap(int player, Key key) {
    send(player, key, true);
    send(player, key, false);
  }
  void play(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) world.step(cues);
  }

  template <class Kind>
  int count_cues(Kind kind) const {
    return static_cast<int>(std::ranges::count(cues, static_cast<int>(kind), &Cue::kind));
  }

  World world = {.goal_row = 60, .player_count = 4};
  Cues cues;
};

}  // namespace stackrun::climb
