// How long recent frames took, for the debug overlay.
#pragma once

#include <deque>

#include "client/views/theme.hpp"
#include "common/net/time.hpp"

namespace stackrun::program {

class FrameTimes {
 public:
  /// `work` is the client's own, outside the graphics driver.
  void add(net::Time began, net::Time work);
  void draw(views::Canvas& canvas, int draw_calls) const;

 private:
  struct Frame {
    net::Time began;
    net::Time work;
  };
  std::deque<Frame> frames_;
};

}  // namespace stackrun::program
