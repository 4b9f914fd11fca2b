// A dialog that is as tall as its rows, and scrolls in a window that is shorter.
#pragma once

#include "client/screens/page.hpp"

namespace stackrun::screens {

class ScrollingDialog : public Screen {
 public:
  void menu(Ui& ui) final {
    ui.list("rows", draw_dialog(ui, context, title_, {dialog_width(context, 480), height_}), [&](Rect& rows) {
      const float top = rows.y;
      show_rows(ui, rows);
      height_ = rows.y - top - gap;
    });
    if (take_back(ui)) close();
  }

 protected:
  /// Both texts must be literals.
  ScrollingDialog(ScreenContext& context, std::string_view name, std::string_view title)
      : Screen(context, name, Layer::dialog), title_(title) {}

  /// Cuts them off the top of `rows`.
  virtual void show_rows(Ui& ui, Rect& rows) = 0;

 private:
  std::string_view title_;
  float height_ = 400;  ///< As the last pass found it.
};

}  // namespace stackrun::screens
