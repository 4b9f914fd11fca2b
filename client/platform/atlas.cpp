#include "client/platform/atlas.hpp"

#include <utility>

namespace stackrun::platform {

Image paint(Painter painter, int width, int height, int variant) {
  Image image{width, height, {}};
  image.pixels.reserve(width * height);
  const Vec2 pixel{1.0 / width, 1.0 / height};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      image.pixels.push_back(painter({(x + 0.5) * pixel.x, (y + 0.5) * pixel.y}, pixel.y, variant).bytes());
    }
  }
  return image;
}

Atlas::Shelf* Atlas::shelf_for(int across, int down) {
  // Rounding heights up lets images of similar size share a shelf.
  const int step = down > 64 ? 32 : 8;
  const int rounded = (down + step - 1) / step * step;
  for (Shelf& shelf : shelves_) {
    if (shelf.height == rounded && shelf.used + across <= width) return &shelf;
  }
  const int top = free_top();
  if (top + rounded > height || across > width) return nullptr;
  shelves_.push_back({top, rounded, 0});
  return &shelves_.back();
}

Rect Atlas::add(const Image& image) {
  Image padded{image.width + 2, image.height + 2, {}};
  Shelf* shelf = shelf_for(padded.width, padded.height);
  if (shelf == nullptr) {
    full_ = true;
    return {};
  }
  padded.pixels.resize(padded.width * padded.height);
  for (int y = 0; y < image.height; ++y) {
    std::copy_n(image.pixels.begin() + y * image.width, image.width,
                padded.pixels.begin() + (y + 1) * padded.width + 1);
  }
  const int left = std::exchange(shelf->used, shelf->used + padded.width);
  patches_.push_back({left, shelf->top, std::move(padded)});
  return {left + 1, shelf->top + 1, image.width, image.height};
}

std::vector<Atlas::Patch> Atlas::take_patches() { return std::exchange(patches_, {}); }

}  // namespace stackrun::platform
