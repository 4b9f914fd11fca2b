// Notifications that show for a while above whatever screen is open.
#pragma once

#include <deque>
#include <string>

#include "client/views/theme.hpp"

namespace stackrun::screens {

enum class Severity { info, error };

class Notices {
 public:
  void add(const std::string& text, Severity severity);
  /// Shows an error until the next call. An empty text removes it.
  void pin(std::string error) { pinned_ = std::move(error); }
  bool animating() const { return !timed_.empty(); }
  void draw(views::Canvas& canvas, const views::Rect& area, float elapsed_s);

 private:
  struct Notice {
    std::string text;
    Severity severity = Severity::info;
    float left_s = 0;
  };

  std::deque<Notice> timed_;
  std::string pinned_;
};

}  // namespace stackrun::screens
