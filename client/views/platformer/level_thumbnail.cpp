#include "client/views/platformer/level_thumbnail.hpp"

#include "client/views/level_themes.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::views {
namespace {

using platformer::Tile;

constexpr int max_thumbnail_columns = 160;
constexpr int max_thumbnail_rows = 90;
constexpr std::size_t max_thumbnail_objects = 200;

Color map_color(Tile tile, bool under_sky, const LevelTheme& theme) {
  switch (tile) {
    case Tile::solid: return under_sky ? theme.cap : mix(theme.rock, theme.depth, 0.7F);
    case Tile::one_way:
    case Tile::crumble: return rgb(0xE0B078);
    case Tile::ice: return rgb(0xA8ECFF);
    case Tile::spikes: return palette::danger;
    case Tile::spring: return palette::gold;
    default: return {};
  }
}

Color map_color(platformer::ObjectKind kind) {
  using enum platformer::ObjectKind;
  switch (kind) {
    case spawn: return white;
    case checkpoint: return palette::accent;
    case finish: return palette::good;
    case coin: return palette::gold;
    case walker: return palette::danger;
    default: return rgb(0xE0B078);
  }
}

/// The part of a level to show, in tiles. A long level would be too thin to read, so only its start is shown.
Box thumbnail_window(const platformer::Level& level, Vec2 size) {
  const float fills =
      std::max(size.x / static_cast<float>(level.width), size.y / static_cast<float>(level.height));
  const float tile = std::max({fit_scale(size, {level.width, level.height}), 0.7F * fills,
                               size.x / max_thumbnail_columns, size.y / max_thumbnail_rows});
  const Point span{std::min(level.width, static_cast<int>(std::ceil(size.x / tile))),
                   std::min(level.height, static_cast<int>(std::ceil(size.y / tile)))};
  const auto spawn =
      std::ranges::find(level.objects, platformer::ObjectKind::spawn, &platformer::LevelObject::kind);
  const Point start = spawn != level.objects.end() ? spawn->box.centre() : Point{};
  return {std::clamp(platformer::tile_of(start.x) - span.x / 2, 0, level.width - span.x),
          std::clamp(platformer::tile_of(start.y) - span.y / 2, 0, level.height - span.y), span.x, span.y};
}

}  // namespace

void draw_level_thumbnail(Canvas& canvas, const Rect& area, const platformer::Level& level) {
  const LevelTheme& theme = theme_named(level.theme);
  canvas.fill(area, mix(theme.rock, theme.depth, 0.7F));
  if (level.width <= 0 || level.height <= 0 || area.width <= 0 || area.height <= 0) return;
  const Box window = thumbnail_window(level, area.size());
  const float tile = fit_scale(area.size(), {window.width, window.height});
  const auto saved = canvas.save();
  canvas.clip(area);
  canvas.translate(area.centre() -
                   Vec2{window.x + window.width / 2.0, window.y + window.height / 2.0} * tile);
  canvas.scale(tile);
  canvas.gradient({window.x, window.y, window.width, window.height}, theme.sky,
                  mix(theme.sky, theme.horizon, 0.7F));
  for (int row = window.y; row < window.bottom(); ++row) {
    const auto color_at = [&](int column) {
      return map_color(level.tile_at(column, row), row > 0 && !is_wall(level.tile_at(column, row - 1)),
                       theme);
    };
    for (int first = window.x, end = first; first < window.right(); first = end) {
      const Color color = color_at(first);
      while (end < window.right() && color_at(end) == color) ++end;
      if (color.a > 0) canvas.fill({first, row, end - first, 1}, color);
    }
  }
  for (const auto& object :
       std::span(level.objects).first(std::min(level.objects.size(), max_thumbnail_objects))) {
    const Point centre = platformer::object_box(object).centre();
    canvas.circle(Vec2{centre.x, centre.y} / platformer::tile_px, std::max(0.55F, 1.2F / tile),
                  map_color(object.kind));
  }
}

}  // namespace stackrun::views
