// A frame's triangles, in window pixels. They are clipped here, so that a frame is one draw call.
#pragma once

#include <span>
#include <vector>

#include "client/platform/color.hpp"

namespace stackrun::platform {

struct Vertex {
  Vec2 position;
  Rgba color{};
  Vec2 texel;
};

class Mesh {
 public:
  void clear() { used_ = 0; }
  void add_triangle(const Vertex& a, const Vertex& b, const Vertex& c, const Rect& clip);
  /// The quick way to add an upright rectangle of one colour.
  void add_rect(const Rect& area, const Rect& texels, Rgba color, const Rect& clip);

  /// Three for each triangle.
  std::span<const Vertex> vertices() const { return {vertices_.data(), used_}; }

 private:
  Vertex* extend(std::size_t count);

  std::vector<Vertex> vertices_;  ///< Never shrinks, so that a frame neither allocates nor zeroes.
  std::size_t used_ = 0;
};

}  // namespace stackrun::platform
