// The results screen's line chart of each seat's progress over a match.
#pragma once

#include "client/widgets/controls.hpp"
#include "common/wire/replica.hpp"

namespace stackrun::screens {

/// Its size is bounded, however long the match runs.
class Chart {
 public:
  /// Call it as often as you like. With `last`, it takes a sample even if none is due.
  void sample(const wire::Replica& match, bool last = false);
  /// Draws thin lines for `seats`, and a highlighted one for `chosen`.
  void draw(widgets::Canvas& canvas, widgets::Rect area, const modes::Setup& setup,
            std::span<const int> seats, int chosen) const;

 private:
  struct Sample {
    int ticks = 0;
    std::vector<float> values;  ///< By seat. Those who joined later are missing.

    float of(int seat) const { return seat < std::ssize(values) ? values[seat] : 0; }
  };

  std::vector<Sample> samples_;
  int interval_ticks_ = 15;
};

}  // namespace stackrun::screens
