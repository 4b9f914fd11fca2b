// Where everything is drawn. A canvas only builds triangles, so it needs no window; Window::present shows
// them.
#pragma once

#include <deque>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>

#include "client/platform/atlas.hpp"
#include "client/platform/fonts.hpp"
#include "client/platform/mesh.hpp"

namespace stackrun::platform {

enum class Align { left, centre, right };

struct TextStyle {
  float size = 18;
  Color color = white;
  Align align = Align::left;
  bool bold = false;
  float max_width = 0;  ///< Longer text is cut and ends in an ellipsis. 0 is no limit.
  float tracking = 0;   ///< Extra space between letters, as a share of `size`.
  float zoom = 1;       ///< For animation: scales the text without making glyphs of a new size.
  bool shadow = false;  ///< Keeps it readable on any background.
};

/// A region of the atlas. Valid until the next `begin_frame`.
struct Sprite {
  Rect texels;
};

/// Coordinates are in units, which are window pixels until the canvas is scaled. Upright edges, sprites and
/// text land on whole pixels and are made at the size shown, so they are sharp at any scale.
class Canvas {
  struct State {
    Vec2 origin;
    Vec2 x_axis{1, 0};
    Vec2 y_axis{0, 1};
    float pixels_per_unit = 1;
    bool upright = true;  ///< Neither turned nor mirrored.
    Rect clip;            ///< In window pixels.
    float opacity = 1;
    bool preloading = false;
  };

 public:
  /// Restores the transform, clip, opacity and preload mode when it goes out of scope.
  class [[nodiscard]] Saved {
   public:
    explicit Saved(Canvas& canvas) : canvas_(canvas), state_(canvas.state_) {}
    Saved(const Saved&) = delete;
    Saved& operator=(const Saved&) = delete;
    ~Saved() { canvas_.state_ = state_; }

   private:
    Canvas& canvas_;
    State state_;
  };

  explicit Canvas(Fonts& fonts);
  void begin_frame(Vec2 size_px);

  Saved save() { return Saved(*this); }
  void translate(Vec2 by);
  void scale(float by) { scale({by, by}); }
  void scale(Vec2 by);
  void rotate(float radians);
  /// Narrows the clip to an upright area.
  void clip(const Rect& area);
  void fade(float opacity) { state_.opacity *= opacity; }

  Vec2 size_px() const { return size_px_; }
  float pixels_per_unit() const { return state_.pixels_per_unit; }
  Vec2 to_window(Vec2 point) const {
    return state_.origin + state_.x_axis * point.x + state_.y_axis * point.y;
  }
  Vec2 from_window(Vec2 point_px) const;
  /// The nearest length that is a whole number of pixels, and at least one.
  float whole_pixels(float length) const;

  // Any colour may be `additive()`.
  void fill(const Rect& area, Color color);
  void gradient(const Rect& area, Color top, Color bottom);
  void gradient_across(const Rect& area, Color left, Color right);
  void rounded(const Rect& area, float radius, Color color) { rounded(area, radius, color, color); }
  void rounded(const Rect& area, float radius, Color top, Color bottom);
  /// The line lies inside `area`.
  void outline(const Rect& area, float radius, float width, Color color);
  void line(Vec2 from, Vec2 to, float width, Color color);
  void polyline(std::span<const Vec2> points, float width, Color color);
  void circle(Vec2 centre, float radius, Color color);
  /// A circle's outline, or a share of it clockwise from the top.
  void ring(Vec2 centre, float radius, float width, Color color, float share = 1);
  /// A convex shape with smooth edges.
  void polygon(std::span<const Vec2> corners, Color color);
  /// Four corners in order, each with its colour. Edges are not smoothed, so quads join without a seam.
  void quad(const std::array<Vec2, 4>& corners, const std::array<Color, 4>& colors);
  /// A spot that fades to nothing at `radius`.
  void glow(Vec2 centre, float radius, Color color);
  /// A rectangle whose edge fades over `blur` to either side: a shadow or, if additive, a halo.
  void shadow(const Rect& area, float blur, Color color);

  /// Paints a sprite the first time that it is asked for at this size in pixels.
  Sprite sprite(Painter painter, Vec2 size, int variant = 0);
  void draw(const Sprite& sprite, const Rect& area, Color tint = white);
  /// Lets the sprite lie between pixels, so that slow movement is smooth.
  void draw_unsnapped(const Sprite& sprite, const Rect& area, Color tint = white) {
    add_textured(area, sprite.texels, tint);
  }

  /// From here on nothing is drawn, and sprites are only queued, for `paint_queued_sprites`.
  void begin_preload();
  /// Paints queued sprites, until this many pixels are done. Call it once a frame.
  void paint_queued_sprites(int budget_px);
  /// If the atlas is over half full, it is also reset in the next frame, to fit the next preload.
  void clear_sprite_queue();
  /// Paints everything anew from the next frame, for a window that has lost its copy of the atlas.
  void forget_atlas() { needs_atlas_reset_ = true; }
  std::size_t sprite_count() const { return sprites_.size(); }

  /// Draws one line of UTF-8 and returns its width. `at.y` is the middle of a capital letter.
  float text(std::string_view utf8, Vec2 at, const TextStyle& style);
  float text_width(std::string_view utf8, const TextStyle& style);
  /// Breaks text into lines no wider than `width`, at spaces where it can and at each newline.
  std::vector<std::string_view> wrap(std::string_view utf8, float width, const TextStyle& style);

  std::span<const Vertex> vertices() const { return mesh_.vertices(); }
  std::vector<Atlas::Patch> take_patches() { return atlas_.take_patches(); }

 private:
  struct SpriteKey {
    Painter painter = nullptr;
    int width_px = 0;
    int height_px = 0;
    int variant = 0;

    bool operator<(const SpriteKey& other) const;
  };
  struct Glyph {
    Rect texels;
    Vec2 bearing_px;
    float advance_px = 0;
  };
  /// A text style at the present scale.
  struct Pen {
    int size_px = 0;
    bool bold = false;
    float tracking_px = 0;
    float units_per_px = 1;
  };
  struct Run {
    std::string_view text;
    float width_px = 0;
  };

  void reset_atlas();
  Rect painted(const SpriteKey& key);
  Rgba vertex_color(Color color) const { return color.alpha(state_.opacity).bytes(); }
  Rect to_pixels(const Rect& area) const;
  Rect snapped(const Rect& area) const;
  void add_quad(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d);
  void add_textured(const Rect& area, const Rect& texels, Color tint);
  void trace(std::span<const Vec2> points);
  void trace_arc(Vec2 centre, float radius, float from_radians, float sweep_radians);
  void trace_rounded(const Rect& area, float radius);
  void fill_path(Color top, Color bottom);
  void stroke_path(float width, Color color, bool closed);

  Pen pen_for(const TextStyle& style) const;
  const Glyph& glyph(char32_t character, const Pen& pen);
  const std::optional<Glyph>& shaped_glyph(std::string_view utf8, const Pen& pen);
  const Glyph& take_glyph(std::string_view& utf8, const Pen& pen, float room_px);
  Run longest_run(std::string_view utf8, const Pen& pen, float limit_px);
  void add_run(std::string_view utf8, Vec2 baseline, const Pen& pen, Color color);

  Fonts& fonts_;
  Atlas atlas_;
  Mesh mesh_;
  State state_;
  Vec2 size_px_;
  Vec2 solid_texel_;
  Rect soft_spot_;
  /// By diameter in whole pixels. A small circle is one of these, instead of many triangles.
  std::array<Rect, 65> discs_;
  std::vector<Vec2> path_;  ///< The shape being traced, in window pixels.
  std::map<SpriteKey, Rect> sprites_;
  std::deque<SpriteKey> sprite_queue_;
  bool needs_atlas_reset_ = false;
  std::unordered_map<std::uint64_t, Glyph> glyphs_;
  std::map<std::tuple<int, bool, std::string>, std::optional<Glyph>, std::less<>> shaped_glyphs_;
};

}  // namespace stackrun::platform
