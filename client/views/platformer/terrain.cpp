#include "client/views/platformer/terrain.hpp"

#include "client/views/animation.hpp"
#include "client/views/platformer/tile_art.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::views {
namespace {

using platformer::Tile;

constexpr Vec2 tile_size{platformer::tile_px, platformer::tile_px};
constexpr Vec2 cap_size{2 * tile_size.x, tile_size.y};
constexpr int growth_kinds = 4;

int theme_variant(const LevelTheme& theme) {
  return static_cast<int>(&theme - level_themes().data()) * variants_per_theme;
}

/// Drops each corner that is beside an open side.
int without_hidden_corners(int sides) {
  for (int corner = 0; corner < 4; ++corner) {
    const int beside = (corner % 2 == 0 ? open::left : open::right) | (corner < 2 ? open::top : open::bottom);
    if ((sides & beside) != 0) sides &= ~(open::top_left << corner);
  }
  return sides;
}

class TilePainter {
 public:
  TilePainter(Canvas& canvas, const TerrainFrame& frame)
      : canvas_(canvas),
        frame_(frame),
        level_(frame.world.level()),
        variant_base_(theme_variant(frame.theme)),
        masonry_(canvas.sprite(paint_masonry, tile_size * masonry_tiles, variant_base_)) {}

  /// Ground at the map's edge runs on beyond it.
  Tile tile_at(Point cell) const {
    const Point inside{std::clamp(cell.x, 0, level_.width - 1), std::clamp(cell.y, 0, level_.height - 1)};
    const Tile tile = level_.tile_at(inside.x, inside.y);
    return inside == cell || tile == Tile::solid || tile == Tile::ice ? tile : Tile::empty;
  }

  void draw_body(Point cell) {
    const Rect box = to_rect(platformer::tile_box(cell));
    switch (tile_at(cell)) {
      case Tile::empty: return;
      case Tile::solid: return draw_ground(cell, box);
      case Tile::ice: return put(paint_ice, open_sides(cell) % open::top_left, box);
      case Tile::one_way: return put(paint_plank, open_sides(cell) & (open::left | open::right), box);
      case Tile::spikes: return put(paint_spikes, side_of(spike_direction(level_, cell)), box);
      case Tile::spring:
        return put(paint_spring, std::ranges::count(frame_.fired_springs, cell) > 0 ? 1 : 0, box);
      case Tile::crumble: return draw_crumble(cell, box);
      case Tile::decor: return draw_decor(cell, box);
    }
  }

  /// What overhangs a tile's neighbours, and so is drawn after all the bodies.
  void draw_topping(Point cell) {
    const Tile above = tile_at(cell + platformer::one_up);
    if (tile_at(cell) != Tile::solid || is_wall(above)) return;
    const Rect box = to_rect(platformer::tile_box(cell));
    if (const int growth = static_cast<int>(noise(cell.x, cell.y) * 8); growth < 3 && above == Tile::empty) {
      put(paint_growth, variant_base_ + growth, box.moved({0, -tile_size.y}));
    }
    const int ends = open_sides(cell) & (open::left | open::right);
    canvas_.draw(canvas_.sprite(paint_cap, cap_size, variant_base_ + ends),
                 {box.origin() - tile_size / 2, cap_size});
  }

 private:
  static int side_of(Point direction) {
    return direction.x < 0   ? open::left
           : direction.x > 0 ? open::right
           : direction.y < 0 ? open::top
                             : open::bottom;
  }

  int open_sides(Point cell) const {
    constexpr std::array<Point, 8> neighbours{
        {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    const Tile own = tile_at(cell);
    int sides = 0;
    for (int i = 0; i < std::ssize(neighbours); ++i) sides |= int{tile_at(cell + neighbours[i]) != own} << i;
    return without_hidden_corners(sides);
  }

  void put(platform::Painter painter, int variant, const Rect& box, Color tint = white) {
    canvas_.draw(canvas_.sprite(painter, tile_size, variant), box, tint);
  }

  /// The piece of the repeating masonry that lies under `part` of a cell.
  void put_masonry(Point cell, const Rect& part, Color tint = white) {
    const Point first{cell.x & -masonry_tiles, cell.y & -masonry_tiles};
    const float texels_per_px = masonry_.texels.width / (tile_size.x * masonry_tiles);
    const Vec2 offset = part.origin() - to_vec(first) * tile_size.x;
    canvas_.draw({{masonry_.texels.origin() + offset * texels_per_px, part.size() * texels_per_px}}, part,
                 tint);
  }

  void draw_ground(Point cell, const Rect& box) {
    const int sides = open_sides(cell);
    // The masonry stops under the rim, whose corners are round.
    const float inset = canvas_.whole_pixels(0.7F * rim_width * tile_size.x);
    const auto by = [&](int side) { return (sides & side) != 0 ? inset : 0; };
    const Vec2 before{by(open::left), by(open::top)};
    put_masonry(cell, {box.origin() + before, tile_size - before - Vec2{by(open::right), by(open::bottom)}});
    put(paint_rim, variant_base_ + sides, box);
  }

  void draw_crumble(Point cell, const Rect& box) {
    const platformer::Crumble* crumble = frame_.world.crumble_at(cell);
    if (crumble != nullptr && crumble->gone()) return put(paint_crumble, 0, box, white.alpha(0.14F));
    const int age = crumble != nullptr ? crumble->age_ticks : 0;
    const Vec2 tremor{noise(age / 2, cell.x) - 0.5F, noise(age / 2, cell.x + 1) - 0.5F};
    put(paint_crumble, 0, box.moved(age > 0 ? tremor : Vec2{}));
  }

  /// One tile of it grows from a floor or hangs from a ceiling. More is a wall in the background.
  void draw_decor(Point cell, const Rect& box) {
    const Tile above = tile_at(cell + platformer::one_up);
    const Tile below = tile_at(cell + platformer::one_down);
    if (is_floor(below) && above != Tile::decor)
      return put(paint_growth, variant_base_ + growth_kinds - 1, box);
    if (is_wall(above) && below != Tile::decor)
      return put(paint_hanging, variant_base_ + cell.x % growth_kinds, box);
    put_masonry(cell, box, mix(frame_.theme.distance, white, 0.3F).alpha(0.42F));
  }

  Canvas& canvas_;
  const TerrainFrame& frame_;
  const platformer::Level& level_;
  int variant_base_;
  platform::Sprite masonry_;
};

}  // namespace

void preload_terrain(Canvas& canvas, const LevelTheme& theme) {
  const int variant = theme_variant(theme);
  for (int sides = 0; sides < variants_per_theme; ++sides)
    canvas.sprite(paint_rim, tile_size, variant + without_hidden_corners(sides));
  for (int sides = 0; sides < open::top_left; ++sides) canvas.sprite(paint_ice, tile_size, sides);
  for (int index = 0; index < 4; ++index) {
    canvas.sprite(paint_cap, cap_size, variant + index);
    canvas.sprite(paint_growth, tile_size, variant + index);
    canvas.sprite(paint_hanging, tile_size, variant + index);
    canvas.sprite(paint_plank, tile_size, index);
    canvas.sprite(paint_spikes, tile_size, 1 << index);
    canvas.sprite(paint_spring, tile_size, index % 2);
  }
  canvas.sprite(paint_crumble, tile_size);
}

void draw_terrain(Canvas& canvas, const TerrainFrame& frame) {
  TilePainter painter(canvas, frame);
  const Rect cells = Rect{frame.view.origin() / tile_size.x, frame.view.size() / tile_size.x}.grown(1);
  const platformer::Level& level = frame.world.level();
  const Point first{std::max(floor_int(cells.x), -1), floor_int(cells.y)};
  const Point last{std::min(floor_int(cells.right()), level.width), floor_int(cells.bottom())};
  for (const auto pass : {&TilePainter::draw_body, &TilePainter::draw_topping}) {
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) (painter.*pass)({x, y});
    }
  }
  // Nobody can pass a level's sides, so they fade into rock.
  const Color rock = mix(frame.theme.depth, frame.theme.rock, 0.08F);
  const Rect left{-tile_size.x, frame.view.y, tile_size.x, frame.view.height};
  const Rect right = left.moved({(level.width + 1) * platformer::tile_px, 0});
  canvas.gradient_across(left, rock, {});
  canvas.gradient_across(right, {}, rock);
  canvas.fill({left.x - frame.view.width, left.y, frame.view.width, left.height}, rock);
  canvas.fill({right.right(), right.y, frame.view.width, right.height}, rock);
}

}  // namespace stackrun::views
