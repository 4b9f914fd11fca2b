// The settings' tab for the player's name and key.
#pragma once

#include "client/screens/screen.hpp"

namespace stackrun::screens {

class IdentityTab {
 public:
  explicit IdentityTab(ScreenContext& context);

  void show(Ui& ui, Rect area);

 private:
  void show_key_file(Ui& ui, Rect& rows);

  ScreenContext& context_;
  KeyFile* own_;
  std::string key_file_;
};

}  // namespace stackrun::screens
