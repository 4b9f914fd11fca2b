// The buttons that fingers play a match with.
#pragma once

#include "client/screens/match/touch_layout.hpp"
#include "client/screens/shared/key_tracker.hpp"

namespace stackrun::screens {

class TouchControls {
 public:
  using OnPress = std::function<void(const Event& event, Action action)>;

  /// `on_press` passes a game's keys to the tracker, which must also observe every event.
  TouchControls(ScreenContext& context, KeyTracker& key_tracker, OnPress on_press)
      : context_(context), key_tracker_(key_tracker), on_press_(std::move(on_press)) {}

  /// If they differ from those that are shown, whatever fingers hold is released. None hides the controls.
  void show(std::vector<TouchButton> buttons);
  /// False if the event is not that of a finger on a button.
  bool handle(const Event& event);
  void draw(Canvas& canvas) const;

 private:
  struct Finger {
    SlideGroup group = SlideGroup::none;
    std::vector<Action> held;
  };

  bool touch(const Event& event, Vec2 at);
  void slide(const Event& event, Finger& finger, Vec2 at);

  ScreenContext& context_;
  KeyTracker& key_tracker_;
  OnPress on_press_;
  std::vector<TouchButton> buttons_;
  float pixels_per_unit_ = 0;
  std::map<int, Finger> fingers_;
};

}  // namespace stackrun::screens
