// The one texture that every sprite and glyph shares.
#pragma once

#include <vector>

#include "client/platform/color.hpp"

namespace stackrun::platform {

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;  ///< Row by row from the top.
};

/// Gives the colour of a sprite at a point. Both coordinates run from 0 to 1, and `pixel` is the height of
/// one pixel on that scale, for smoothing edges.
using Painter = Color (*)(Vec2 at, float pixel, int variant);

Image paint(Painter painter, int width, int height, int variant = 0);

/// Packs images on shelves. It keeps no pixels: the window takes each new patch to the graphics card.
class Atlas {
 public:
  static constexpr int width = 4096;
  static constexpr int height = 2048;

  struct Patch {
    int x = 0;
    int y = 0;
    Image image;
  };

  /// Where the image now is, with a transparent border. Empty, and `full` from then on, if it does not fit.
  Rect add(const Image& image);
  bool full() const { return full_; }
  bool half_full() const { return 2 * free_top() > height; }
  std::vector<Patch> take_patches();

 private:
  struct Shelf {
    int top = 0;
    int height = 0;
    int used = 0;
  };
  int free_top() const { return shelves_.empty() ? 0 : shelves_.back().top + shelves_.back().height; }
  Shelf* shelf_for(int across, int down);

  std::vector<Shelf> shelves_;
  std::vector<Patch> patches_;
  bool full_ = false;
};

}  // namespace stackrun::platform
