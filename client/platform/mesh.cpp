#include "client/platform/mesh.hpp"

namespace stackrun::platform {
namespace {

/// A triangle gains at most one corner for each side of the clip; the rest is spare for rounding.
struct Outline {
  std::array<Vertex, 16> corners;
  std::size_t count = 0;
};

Vertex between(const Vertex& from, const Vertex& to, float t) {
  Vertex vertex{mix(from.position, to.position, t), {}, mix(from.texel, to.texel, t)};
  for (std::size_t i = 0; i < vertex.color.size(); ++i) {
    vertex.color[i] = static_cast<std::uint8_t>(mix(from.color[i], to.color[i], t));
  }
  return vertex;
}

/// The part of `shape` that lies at least `limit` along `inward`.
Outline cut(const Outline& shape, Vec2 inward, float limit) {
  Outline kept;
  for (std::size_t i = 0; i < shape.count; ++i) {
    const Vertex& from = shape.corners[i];
    const Vertex& to = shape.corners[(i + 1) % shape.count];
    const float from_depth = dot(from.position, inward) - limit;
    const float to_depth = dot(to.position, inward) - limit;
    if (from_depth >= 0) kept.corners[kept.count++] = from;
    if (from_depth * to_depth < 0) {
      kept.corners[kept.count++] = between(from, to, from_depth / (from_depth - to_depth));
    }
  }
  return kept;
}

/// One bit for each side of the clip that the point is beyond.
int sides_passed(Vec2 point, const Rect& clip) {
  return int{point.x < clip.x} | int{point.x > clip.right()} << 1 | int{point.y < clip.y} << 2 |
         int{point.y > clip.bottom()} << 3;
}

}  // namespace

Vertex* Mesh::extend(std::size_t count) {
  if (used_ + count > vertices_.size()) vertices_.resize(2 * (used_ + count));
  used_ += count;
  return &vertices_[used_ - count];
}

void Mesh::add_triangle(const Vertex& a, const Vertex& b, const Vertex& c, const Rect& clip) {
  const auto add = [this](const Vertex& first, const Vertex& second, const Vertex& third) {
    Vertex* out = extend(3);
    out[0] = first;
    out[1] = second;
    out[2] = third;
  };
  const int passed_a = sides_passed(a.position, clip);
  const int passed_b = sides_passed(b.position, clip);
  const int passed_c = sides_passed(c.position, clip);
  if ((passed_a | passed_b | passed_c) == 0) return add(a, b, c);
  if ((passed_a & passed_b & passed_c) != 0) return;

  const Outline across = cut(cut({{a, b, c}, 3}, {1, 0}, clip.x), {-1, 0}, -clip.right());
  const Outline shape = cut(cut(across, {0, 1}, clip.y), {0, -1}, -clip.bottom());
  for (std::size_t i = 2; i < shape.count; ++i) add(shape.corners[0], shape.corners[i - 1], shape.corners[i]);
}

void Mesh::add_rect(const Rect& area, const Rect& texels, Rgba color, const Rect& clip) {
  Rect shown = area;
  Rect source = texels;
  if (area.x < clip.x || area.y < clip.y || area.right() > clip.right() || area.bottom() > clip.bottom()) {
    shown = area.within(clip);
    if (shown.width <= 0 || shown.height <= 0) return;
    source = {texels.at((shown.x - area.x) / area.width, (shown.y - area.y) / area.height),
              {texels.width * shown.width / area.width, texels.height * shown.height / area.height}};
  }
  Vertex* out = extend(6);
  out[0] = {shown.origin(), color, source.origin()};
  out[1] = out[3] = {{shown.right(), shown.y}, color, {source.right(), source.y}};
  out[2] = out[4] = {{shown.x, shown.bottom()}, color, {source.x, source.bottom()}};
  out[5] = {{shown.right(), shown.bottom()}, color, {source.right(), source.bottom()}};
}

}  // namespace stackrun::platform
