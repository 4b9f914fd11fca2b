#include "client/screens/action_bar.hpp"

#include "client/screens/page.hpp"

namespace stackrun::screens {
namespace {

constexpr float side_bar_width = 190;
constexpr float status_line_height = 21;

}  // namespace

ActionBar::ActionBar(const ScreenContext& context, Rect& body, int others) : others_(others) {
  if (context.narrow()) {
    shape_ = Shape::stacked;
    free_ = cut_bottom(body, status_line_height + row_height + tall_row + 2 * gap);
  } else if (context.compact()) {
    shape_ = Shape::column;
    free_ = cut_right(body, side_bar_width);
  } else {
    free_ = cut_bottom(body, tall_row, 14);
  }
}

Rect ActionBar::main(float width) {
  if (shape_ == Shape::row) return cut_right(free_, width, 12);
  const Rect area = cut_bottom(free_, tall_row);
  if (shape_ == Shape::stacked) others_row_ = cut_bottom(free_);
  return area;
}

Rect ActionBar::next(float width, float space) {
  if (shape_ == Shape::row) return cut_right(free_, width, space);
  return shape_ == Shape::column ? cut_bottom(free_) : column(others_row_, others_ - ++placed_, others_);
}

Rect ActionBar::far(float width, float space) {
  return shape_ == Shape::row ? cut_left(free_, width, space) : next(width, space);
}

void ActionBar::status(Canvas& canvas, std::string_view text, TextStyle style) const {
  if (shape_ == Shape::row) {
    label(canvas, free_, text, style);
    return;
  }
  style.size = type_size::small;
  style.align = Align::centre;
  const auto fitting = static_cast<int>((free_.height + 1) / status_line_height);
  Rect area = free_;
  if (fitting > 1) return paragraph(canvas, area, text, style, fitting);
  label(canvas, area, text, shrunk_to_fit(canvas, text, area.width, style));
}

}  // namespace stackrun::screens
