// The part of the settings in which keys are bound.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

class KeysEditor {
 public:
  void show(Ui& ui, ScreenContext& context, Rect area);

 private:
  int layout_ = 0;
  int group_ = 0;
};

}  // namespace stackrun::screens
