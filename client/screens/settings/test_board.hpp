// A board to try handling on, beside its settings.
#pragma once

#include "client/screens/screen.hpp"
#include "client/screens/shared/key_tracker.hpp"
#include "client/views/tetris/board_preview.hpp"
#include "common/modes/match.hpp"

namespace stackrun::screens {

/// It is a control: choosing it gives it the keys, until the player goes back.
class TestBoard {
 public:
  explicit TestBoard(ScreenContext& context);

  /// True if the board took the event.
  bool handle(const Event& event);
  void show(Ui& ui, Rect area);

 private:
  void restart();
  void stop();

  ScreenContext& context_;
  std::optional<modes::Match> match_;
  std::vector<modes::Match::SeatInput> inputs_;
  KeyTracker key_tracker_;
  views::BoardPreview preview_;
  float pending_ticks_ = 0;
  bool active_ = false;
};

}  // namespace stackrun::screens
