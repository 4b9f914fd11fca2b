// The canvas's curved and slanted shapes. Each gets a one-pixel fringe that fades out, to smooth its edge.
#include "client/platform/canvas.hpp"

namespace stackrun::platform {
namespace {

/// Moving every point of a path by its mitre moves every edge one pixel to the left of its direction.
Vec2 mitre(const std::vector<Vec2>& path, std::size_t i, bool closed) {
  const std::size_t last = path.size() - 1;
  const Vec2 in = unit(path[i] - path[i > 0 ? i - 1 : closed ? last : 0]);
  const Vec2 out = unit(path[i < last ? i + 1 : closed ? 0 : last] - path[i]);
  const Vec2 along = (in + out) / std::max(0.3F, 1 + dot(in, out));
  return {along.y, -along.x};
}

bool runs_clockwise(const std::vector<Vec2>& path) {
  float area = 0;
  for (std::size_t i = 2; i < path.size(); ++i) {
    const Vec2 a = path[i - 1] - path[0];
    const Vec2 b = path[i] - path[0];
    area += a.x * b.y - a.y * b.x;
  }
  return area > 0;
}

}  // namespace

void Canvas::trace(std::span<const Vec2> points) {
  for (const Vec2 point : points) path_.push_back(to_window(point));
}

void Canvas::trace_arc(Vec2 centre, float radius, float from_radians, float sweep_radians) {
  // This many chords stay within a quarter of a pixel of the arc.
  const float chords = std::min(96.0F, std::ceil(sweep_radians * std::sqrt(radius * pixels_per_unit() / 2)));
  const Vec2 turn = heading(sweep_radians / std::max(chords, 1.0F));
  Vec2 spoke = heading(from_radians) * radius;
  for (int i = 0; i <= static_cast<int>(chords); ++i) {
    path_.push_back(to_window(centre + spoke));
    spoke = {spoke.x * turn.x - spoke.y * turn.y, spoke.x * turn.y + spoke.y * turn.x};
  }
}

void Canvas::trace_rounded(const Rect& area, float radius) {
  // Arcs that met would repeat a point, and an edge of no length has no direction.
  const float most = std::min(area.width, area.height) / 2 - 0.05F / pixels_per_unit();
  const float fitted = std::max(0.0F, std::min(radius, most));
  const Rect centres = area.grown(-fitted);
  trace_arc(centres.at(1, 1), fitted, 0, tau / 4);
  trace_arc(centres.at(0, 1), fitted, tau / 4, tau / 4);
  trace_arc(centres.at(0, 0), fitted, tau / 2, tau / 4);
  trace_arc(centres.at(1, 0), fitted, tau * 3 / 4, tau / 4);
}

void Canvas::fill_path(Color top, Color bottom) {
  const auto [highest, lowest] = std::ranges::minmax(path_, {}, &Vec2::y);
  const float top_y = highest.y;
  const float height = std::max(1.0F, lowest.y - top_y);
  const float outward = runs_clockwise(path_) ? 0.5F : -0.5F;
  const auto edge_at = [&](std::size_t i) {
    const Vec2 shift = mitre(path_, i, true) * outward;
    const Rgba color = vertex_color(mix(top, bottom, (path_[i].y - top_y) / height));
    return std::array{Vertex{path_[i] - shift, color, solid_texel_},
                      Vertex{path_[i] + shift, {}, solid_texel_}};
  };
  const auto first = edge_at(0);
  auto from = first;
  for (std::size_t i = 1; i <= path_.size(); ++i) {
    const auto to = i < path_.size() ? edge_at(i) : first;
    if (i > 1 && i < path_.size()) mesh_.add_triangle(first[0], from[0], to[0], state_.clip);
    add_quad(from[0], from[1], to[1], to[0]);
    from = to;
  }
  path_.clear();
}

void Canvas::stroke_path(float width, Color color, bool closed) {
  const float width_px = width * pixels_per_unit();
  const Rgba bytes = vertex_color(color.alpha(saturate(width_px)));
  const float core = std::max(0.0F, width_px - 1) / 2;
  const auto section_at = [&](std::size_t i) {
    const Vec2 side = mitre(path_, i, closed);
    const auto across = [&](float px, Rgba shade) {
      return Vertex{path_[i] + side * px, shade, solid_texel_};
    };
    return std::array{across(-core - 1, {}), across(-core, bytes), across(core, bytes), across(core + 1, {})};
  };
  auto from = section_at(0);
  for (std::size_t i = 1; i < path_.size() + (closed ? 1 : 0); ++i) {
    const auto to = section_at(i % path_.size());
    for (int band = 0; band<3; band += core> 0.01F ? 1 : 2) {
      add_quad(from[band], from[band + 1], to[band + 1], to[band]);
    }
    from = to;
  }
  path_.clear();
}

void Canvas::rounded(const Rect& area, float radius, Color top, Color bottom) {
  const Rect box = snapped(area);
  if (box.width <= 0 || box.height <= 0) return;
  trace_rounded(box, radius);
  fill_path(top, bottom);
}

void Canvas::outline(const Rect& area, float radius, float width, Color color) {
  const float crisp = whole_pixels(width);
  trace_rounded(snapped(area).grown(-crisp / 2), radius - crisp / 2);
  stroke_path(crisp, color, true);
}

void Canvas::line(Vec2 from, Vec2 to, float width, Color color) {
  polyline(std::array{from, to}, width, color);
}

void Canvas::polyline(std::span<const Vec2> points, float width, Color color) {
  if (points.size() < 2) return;
  trace(points);
  stroke_path(width, color, false);
}

void Canvas::polygon(std::span<const Vec2> corners, Color color) {
  if (corners.size() < 3) return;
  trace(corners);
  fill_path(color, color);
}

void Canvas::circle(Vec2 centre, float radius, Color color) {
  if (radius <= 0) return;
  const float diameter_px = 2 * radius * pixels_per_unit();
  if (diameter_px < static_cast<float>(discs_.size())) {
    const Rect& disc = discs_[static_cast<std::size_t>(diameter_px)];
    // The transparent border is drawn too, so that the edge stays smooth between pixels.
    return add_textured(Rect{centre, {}}.grown(radius + 2 * radius / disc.width), disc.grown(1), color);
  }
  trace_arc(centre, radius, 0, tau);
  path_.pop_back();
  fill_path(color, color);
}

void Canvas::ring(Vec2 centre, float radius, float width, Color color, float share) {
  if (radius <= 0 || share <= 0) return;
  trace_arc(centre, radius, -tau / 4, tau * saturate(share));
  if (share >= 1) path_.pop_back();
  stroke_path(width, color, share >= 1);
}

}  // namespace stackrun::platform
