// A page's main button, its other actions and a line of status: beneath the body, or beside it on a phone
// that is held sideways.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

class ActionBar {
 public:
  /// Cuts its room off `body`. A narrow window shares one row among `others` buttons.
  ActionBar(const ScreenContext& context, Rect& body, int others);

  /// Ask for this first. Widths and spaces are those in a desktop's window.
  Rect main(float width);
  /// The next place, going away from the main button.
  Rect next(float width, float space = gap);
  /// The same, but at the far end of a desktop's bar.
  Rect far(float width, float space = gap);
  /// In what the buttons have left.
  void status(Canvas& canvas, std::string_view text, TextStyle style) const;

 private:
  enum class Shape { row, column, stacked };

  Shape shape_ = Shape::row;
  Rect free_;
  Rect others_row_;
  int others_;
  int placed_ = 0;
};

}  // namespace stackrun::screens
