// Where a match's touch controls lie, and what they leave of the window for the game.
#pragma once

#include "client/screens/screen.hpp"
#include "common/modes/mode.hpp"

namespace stackrun::screens {

/// The buttons among which a finger can slide without lifting.
enum class SlideGroup {
  none,
  directions,  ///< The button that the finger leaves is released.
  moves,       ///< It stays down, so that a jump goes on into a dash.
};

struct TouchButton {
  Action action{};
  Rect area;  ///< Buttons adjoin, and are drawn smaller.
  SlideGroup group = SlideGroup::none;
  Rect diagonals;  ///< Also presses it. Those of two directions overlap at a corner.

  bool operator==(const TouchButton&) const = default;
  bool covers(Vec2 point) const { return area.contains(point) || diagonals.contains(point); }
};

/// The parts of the window while touch is in use.
struct TouchZones {
  Rect game;
  Rect left_thumb;
  Rect right_thumb;
  Rect shortcuts;  ///< For the menu and the like, away from where thumbs rest.
  Rect margin;     ///< Free for text, which would hide too much of the game.
};

/// Somebody who is not `seated` has only the shortcuts.
TouchZones touch_zones(const Rect& window, const modes::Mode& mode, bool seated);

/// What the touch controls or the lines of hints leave of the window.
Rect match_area(const ScreenContext& context, const modes::Mode& mode, bool seated, int hint_lines);

/// `keys` are those of the seat, if there is one. It has only shortcuts unless it is `playing`.
std::vector<TouchButton> touch_buttons(const TouchZones& zones, const modes::Setup& setup,
                                       std::optional<Group> keys, bool playing);

}  // namespace stackrun::screens
