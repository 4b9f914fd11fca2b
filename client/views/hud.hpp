// HUD elements that every game shows over a match.
#pragma once

#include <string>

#include "client/views/theme.hpp"

namespace stackrun::views {

/// 3, 2, 1 while the clock is negative, and then GO.
void draw_countdown(Canvas& canvas, Vec2 centre, double clock_ticks, const ViewOptions& options);

/// A dark backing that keeps text readable over a level.
void draw_plate(Canvas& canvas, const Rect& area);

/// Text that pops in, stays a moment and fades.
struct Callout {
  std::string text;
  Color color = palette::text;
  float life_s = 1.6F;
  float age_s = 0;

  bool showing() const { return !text.empty() && age_s < life_s; }
  float opacity() const;
  /// The style's colour is replaced by the callout's.
  void draw(Canvas& canvas, Vec2 at, TextStyle style, const ViewOptions& options) const;
};

}  // namespace stackrun::views
