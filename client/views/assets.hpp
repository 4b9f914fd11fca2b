// Prepares every sound, tune and letter once, in steps short enough to draw a progress bar between.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "client/audio/audio.hpp"
#include "client/views/theme.hpp"

namespace stackrun::views {

class Assets {
 public:
  /// All three must outlive the loading.
  Assets(platform::Fonts& fonts, Canvas& canvas, audio::Audio& audio);

  /// Prepares the next asset. Call it with the canvas scaled as menus will have it.
  void prepare_next();
  bool ready() const { return done_ == steps_.size(); }
  float progress() const { return static_cast<float>(done_) / static_cast<float>(steps_.size()); }
  /// One sentence for each asset that could not be had, naming it. The game runs without them.
  const std::vector<std::string>& missing() const { return missing_; }

 private:
  struct Step {
    std::string name;
    std::function<void()> prepare;  ///< Throws the reason if it cannot.
  };

  std::vector<Step> steps_;
  std::size_t done_ = 0;
  std::vector<std::string> missing_;
};

/// The whole loading screen.
void draw_loading(Canvas& canvas, const Rect& area, float progress);

}  // namespace stackrun::views
