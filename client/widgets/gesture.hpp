// Tells what a finger on a menu means: a tap, a drag across or a scroll, which coasts on after it lifts.
#pragma once

#include <string>

#include "client/platform/event.hpp"
#include "client/widgets/layout.hpp"

namespace stackrun::widgets {

/// Follows the finger that came down last.
class Gesture {
 public:
  enum class Kind { tap, drag, scroll };

  /// False if the event is not that finger's. `at` is its position in the units of menus.
  bool follow(const platform::Event& event, Vec2 at);
  /// Says that the finger came down on this list.
  void begin_on(std::string_view list) { list_ = list; }
  /// How far to scroll a list in this pass. `elapsed_s` is 0 but in the pass that is shown.
  float take_scroll(std::string_view list, float elapsed_s);
  /// Ends the coasting of this list, which has reached an end.
  void stop(std::string_view list) { speed_ = list == list_ ? 0 : speed_; }
  Kind kind() const { return kind_; }

 private:
  int finger_ = 0;  ///< 0 once it has lifted.
  Kind kind_ = Kind::tap;
  std::string list_;
  Vec2 start_;
  float last_y_ = 0;
  float pending_ = 0;
  float since_frame_ = 0;
  float speed_ = 0;  ///< In units a second.
};

}  // namespace stackrun::widgets
