// A dialog that is as tall as its rows, and scrolls in a window that is shorter.
#pragma once

#include "client/screens/page.hpp"

namespace stackrun::screens {

class ScrollingDialog : public Screen {
 public:
  void menu(Ui& ui) final {
    const float width = dialog_width(context, 480);
    const Rect inside = draw_dialog(ui, context, title_, {width, measure_height(ui.canvas(), width)});
    ui.list("rows", inside, [&](Rect& rows) { show_rows(ui, rows); });
    if (take_back(ui)) close();
  }

 protected:
  /// Both texts must be literals.
  ScrollingDialog(ScreenContext& context, std::string_view name, std::string_view title)
      : Screen(context, name, Layer::dialog), title_(title) {}

  /// Cuts them off the top of `rows`.
  virtual void show_rows(Ui& ui, Rect& rows) = 0;

 private:
  /// By a pass that has no event and draws nothing.
  float measure_height(Canvas& canvas, float width) {
    const auto saved = canvas.save();
    canvas.clip({});
    MenuState unused;
    Ui probe(canvas, context.audio, unused, {});
    Rect rows{0, 0, width, 0};
    show_rows(probe, rows);
    return rows.y - gap;
  }

  std::string_view title_;
};

}  // namespace stackrun::screens
