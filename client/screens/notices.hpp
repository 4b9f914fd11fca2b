// Sentences that show for a while above whatever screen is open.
#pragma once

#include <deque>
#include <string>

#include "client/views/theme.hpp"

namespace stackrun::screens {

enum class Tone { news, trouble };

class Notices {
 public:
  void add(const std::string& text, Tone tone);
  /// Stays until it is replaced by another, or by nothing.
  void pin(std::string trouble) { pinned_ = std::move(trouble); }
  bool moving() const { return !passing_.empty(); }
  void draw(views::Canvas& canvas, const views::Rect& area, float elapsed_s);

 private:
  struct Notice {
    std::string text;
    Tone tone = Tone::news;
    float left_s = 0;
  };

  std::deque<Notice> passing_;
  std::string pinned_;
};

}  // namespace stackrun::screens
