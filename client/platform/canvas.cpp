// The canvas's transform, and everything that it draws as rectangles.
#include "client/platform/canvas.hpp"

#include <functional>
#include <tuple>
#include <utility>

namespace stackrun::platform {
namespace {

constexpr int max_sprite_px = 512;
constexpr int soft_spot_px = 128;

Color paint_solid(Vec2 /*at*/, float /*pixel*/, int /*variant*/) { return white; }

Color paint_soft_spot(Vec2 at, float /*pixel*/, int /*variant*/) {
  const float near = saturate(1 - 2 * length(at - Vec2{0.5, 0.5}));
  return white.alpha(near * near * (3 - 2 * near));
}

Color paint_disc(Vec2 at, float pixel, int /*variant*/) {
  return white.alpha(saturate((0.5F - length(at - Vec2{0.5, 0.5})) / pixel + 0.5F));
}

/// Adding and removing 1.5 * 2^23 rounds a float without a call into the maths library.
float round_fast(float value) { return value + 12582912.0F - 12582912.0F; }

}  // namespace

Canvas::Canvas(Fonts& fonts) : fonts_(fonts) { reset_atlas(); }

void Canvas::reset_atlas() {
  atlas_ = {};
  sprites_.clear();
  glyphs_.clear();
  shaped_glyphs_.clear();
  solid_texel_ = atlas_.add(paint(paint_solid, 4, 4)).centre();
  soft_spot_ = atlas_.add(paint(paint_soft_spot, soft_spot_px, soft_spot_px));
  int side_px = 0;
  for (Rect& disc : discs_) {
    ++side_px;
    disc = atlas_.add(paint(paint_disc, side_px, side_px));
  }
}

void Canvas::begin_frame(Vec2 size_px) {
  // Resizing the window leaves images of sizes that nothing uses any more.
  if (std::exchange(needs_atlas_reset_, false) || atlas_.full()) reset_atlas();
  if (size_px != size_px_) sprite_queue_.clear();
  mesh_.clear();
  size_px_ = size_px;
  state_ = {.clip = {{}, size_px}};
}

void Canvas::translate(Vec2 by) { state_.origin = to_window(by); }

void Canvas::scale(Vec2 by) {
  state_.x_axis = state_.x_axis * by.x;
  state_.y_axis = state_.y_axis * by.y;
  state_.pixels_per_unit *= std::sqrt(std::abs(by.x * by.y));
  state_.upright = state_.upright && by.x > 0 && by.y > 0;
}

void Canvas::rotate(float radians) {
  if (radians == 0) return;
  const Vec2 turn = heading(radians);
  const Vec2 x_axis = state_.x_axis;
  state_.x_axis = x_axis * turn.x + state_.y_axis * turn.y;
  state_.y_axis = state_.y_axis * turn.x - x_axis * turn.y;
  state_.upright = false;
}

void Canvas::clip(const Rect& area) { state_.clip = state_.clip.within(to_pixels(area)); }

Vec2 Canvas::from_window(Vec2 point_px) const {
  const auto cross = [](Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; };
  const Vec2 offset = point_px - state_.origin;
  return Vec2{cross(offset, state_.y_axis), cross(state_.x_axis, offset)} /
         cross(state_.x_axis, state_.y_axis);
}

float Canvas::whole_pixels(float length) const {
  return std::max(1.0F, round_fast(length * pixels_per_unit())) / pixels_per_unit();
}

Rect Canvas::to_pixels(const Rect& area) const {
  const float left = round_fast(state_.origin.x + state_.x_axis.x * area.x);
  const float top = round_fast(state_.origin.y + state_.y_axis.y * area.y);
  return {left, top, round_fast(state_.origin.x + state_.x_axis.x * area.right()) - left,
          round_fast(state_.origin.y + state_.y_axis.y * area.bottom()) - top};
}

Rect Canvas::snapped(const Rect& area) const {
  if (!state_.upright) return area;
  const Rect pixels = to_pixels(area);
  return {from_window(pixels.origin()), {pixels.width / state_.x_axis.x, pixels.height / state_.y_axis.y}};
}

void Canvas::add_quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
  mesh_.add_triangle(a, b, c, state_.clip);
  mesh_.add_triangle(a, c, d, state_.clip);
}

void Canvas::add_textured(const Rect& area, const Rect& texels, Color tint) {
  const Rgba color = vertex_color(tint);
  if (state_.upright) {
    const Vec2 size{area.width * state_.x_axis.x, area.height * state_.y_axis.y};
    return mesh_.add_rect({to_window(area.origin()), size}, texels, color, state_.clip);
  }
  const auto corner = [&](float across, float down) {
    return Vertex{to_window(area.at(across, down)), color, texels.at(across, down)};
  };
  add_quad(corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1));
}

void Canvas::fill(const Rect& area, Color color) { draw({{solid_texel_, {}}}, area, color); }

void Canvas::quad(const std::array<Vec2, 4>& corners, const std::array<Color, 4>& colors) {
  const auto corner = [&](int i) {
    return Vertex{to_window(corners[i]), vertex_color(colors[i]), solid_texel_};
  };
  add_quad(corner(0), corner(1), corner(2), corner(3));
}

void Canvas::gradient(const Rect& area, Color top, Color bottom) {
  const Rect box = snapped(area);
  quad({box.at(0, 0), box.at(1, 0), box.at(1, 1), box.at(0, 1)}, {top, top, bottom, bottom});
}

void Canvas::gradient_across(const Rect& area, Color left, Color right) {
  const Rect box = snapped(area);
  quad({box.at(0, 0), box.at(0, 1), box.at(1, 1), box.at(1, 0)}, {left, left, right, right});
}

void Canvas::glow(Vec2 centre, float radius, Color color) {
  add_textured(Rect::around(centre, Vec2{radius, radius} * 2), soft_spot_, color);
}

void Canvas::shadow(const Rect& area, float blur, Color color) {
  // The soft spot, cut in four and pulled apart.
  const Rect outer = area.grown(blur);
  const float edge = std::min({2 * blur, outer.width / 2, outer.height / 2});
  const std::array xs{outer.x, outer.x + edge, outer.right() - edge, outer.right()};
  const std::array ys{outer.y, outer.y + edge, outer.bottom() - edge, outer.bottom()};
  constexpr std::array cuts{0.0F, 0.5F, 0.5F, 1.0F};
  const Rgba bytes = vertex_color(color);
  const auto corner = [&](int column, int row) {
    return Vertex{to_window({xs[column], ys[row]}), bytes, soft_spot_.at(cuts[column], cuts[row])};
  };
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x)
      add_quad(corner(x, y), corner(x + 1, y), corner(x + 1, y + 1), corner(x, y + 1));
  }
}

bool Canvas::SpriteKey::operator<(const SpriteKey& other) const {
  if (painter != other.painter) return std::less()(painter, other.painter);
  return std::tie(width_px, height_px, variant) < std::tie(other.width_px, other.height_px, other.variant);
}

Rect Canvas::painted(const SpriteKey& key) {
  const auto [entry, is_new] = sprites_.try_emplace(key);
  if (is_new) entry->second = atlas_.add(paint(key.painter, key.width_px, key.height_px, key.variant));
  return entry->second;
}

Sprite Canvas::sprite(Painter painter, Vec2 size, int variant) {
  const auto pixels = [this](float length) {
    return std::clamp(static_cast<int>(round_fast(length * pixels_per_unit())), 1, max_sprite_px);
  };
  const SpriteKey key{painter, pixels(size.x), pixels(size.y), variant};
  if (!state_.preloading) return {painted(key)};
  sprite_queue_.push_back(key);
  return {};
}

void Canvas::begin_preload() {
  state_.preloading = true;
  clip({});
}

void Canvas::paint_queued_sprites(int budget_px) {
  if (needs_atlas_reset_) return;
  for (; budget_px > 0 && !sprite_queue_.empty(); sprite_queue_.pop_front()) {
    const SpriteKey& key = sprite_queue_.front();
    if (!sprites_.contains(key)) budget_px -= key.width_px * key.height_px;
    painted(key);
  }
}

void Canvas::clear_sprite_queue() {
  sprite_queue_.clear();
  needs_atlas_reset_ = atlas_.half_full();
}

void Canvas::draw(const Sprite& sprite, const Rect& area, Color tint) {
  if (!state_.upright) return add_textured(area, sprite.texels, tint);
  mesh_.add_rect(to_pixels(area), sprite.texels, vertex_color(tint), state_.clip);
}

}  // namespace stackrun::platform
