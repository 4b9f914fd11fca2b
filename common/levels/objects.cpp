#include "common/levels/objects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <sstream>

#include <fmt/format.h>

#include "common/levels/text.hpp"

namespace stackrun::levels {
namespace {

using platformer::LevelObject;
using platformer::max_path_points;
using platformer::ObjectKind;
using platformer::tile_px;

constexpr int max_map_objects = 16 * platformer::max_level_objects;
constexpr double default_platform_tiles = 3;
constexpr double max_tiles_per_s = double{platformer::max_mover_px_per_s} / tile_px;

/// The custom properties that the game reads. They stay elements until an object turns out to need them,
/// since other games' objects may use the same names for anything.
struct Properties {
  Element speed;
  Element width;
  Element path;

  static Properties of(Element owner) {
    return {owner.property("speed"), owner.property("width"), owner.property("path")};
  }
  Properties or_else(const Properties& other) const {
    return {speed ? speed : other.speed, width ? width : other.width, path ? path : other.path};
  }
};

/// An object as Tiled shows it: its own attributes laid over its template's.
struct MapObject {
  Element element;
  Role own_role;
  const TileInfo* tile = nullptr;
  MapPoint position;
  MapPoint size;
  double rotation_degrees = 0;
  Element line;  ///< Its polyline or polygon, if it is one.
  bool is_text = false;
  Properties properties;

  const Role& role() const {
    return tile && std::holds_alternative<NoClass>(own_role) ? tile->role : own_role;
  }

  /// Where a point that is given relative to the object lies on the map.
  MapPoint to_map_point(MapPoint local) const {
    const double angle = rotation_degrees * std::numbers::pi / 180;
    return position + MapPoint{local.x * std::cos(angle) - local.y * std::sin(angle),
                               local.x * std::sin(angle) + local.y * std::cos(angle)};
  }
};

/// A property that must lie between `min` and `max`.
double bounded_value(Element property, double min, double max, std::string_view unit) {
  const double value = property.number("value");
  if (value < min || value > max) {
    property.fail(fmt::format("{} is not between {} and {} {}", value, min, max, unit));
  }
  return value;
}

class ObjectReader {
 public:
  ObjectReader(DocumentSet& documents, TilesetCache& cache, const MapLayout& layout)
      : documents_(documents), cache_(cache), layout_(layout) {}

  int read(const Tilesets& tilesets, platformer::Level& level) {
    for (const Layer& layer : layout_.object_layers) {
      for (const Element element : layer.element.children("object")) {
        if (std::ssize(objects_) == max_map_objects) {
          element.fail(fmt::format("the map has more than {} objects", max_map_objects));
        }
        MapObject object = overlay(template_of(element), element, tilesets);
        object.position = layer.offset + MapPoint{element.number("x", 0), element.number("y", 0)};
        index_by_id_[element.text("id")] = objects_.size();
        objects_.push_back(object);
      }
    }
    for (const MapObject& object : objects_) {
      if (const auto* kind = std::get_if<ObjectKind>(&object.role())) {
        add_object(level, convert(object, *kind), object.element);
      } else {
        warn_ignored(object);
      }
    }
    return static_cast<int>(objects_.size());
  }

 private:
  MapObject template_of(Element element) {
    if (!element.has("template")) return {};
    const Element root = documents_.follow(element, "template", "template");
    const auto [cached, is_new] = templates_.try_emplace(root);
    if (is_new) {
      const Element original = root.child("object");
      if (!original) root.fail("the template has no object");
      if (original.has("template")) original.fail("a template may not refer to another template");
      cached->second = overlay({}, original, Tilesets(documents_, cache_, root));
    }
    return cached->second;
  }

  /// `object` with whatever `element` says. A tile id in `element` belongs to `tilesets`.
  static MapObject overlay(MapObject object, Element element, const Tilesets& tilesets) {
    object.element = element;
    if (!element.class_name().empty()) object.own_role = role_of(element.class_name());
    if (const auto gid = element.integer("gid", 0, UINT32_MAX, 0); gid != 0) {
      object.tile = tilesets.find(static_cast<std::uint32_t>(gid));
    }
    object.size = {element.number("width", object.size.x), element.number("height", object.size.y)};
    object.rotation_degrees = element.number("rotation", object.rotation_degrees);
    for (const char* shape : {"polyline", "polygon"}) {
      if (element.child(shape)) object.line = element.child(shape);
    }
    object.is_text = object.is_text || element.child("text");
    object.properties = Properties::of(element).or_else(object.properties);
    return object;
  }

  void warn_ignored(const MapObject& object) {
    const Role& role = object.role();
    if (const auto* unknown = std::get_if<UnknownClass>(&role)) {
      documents_.warn(object.element, unknown->message() + "; such objects are ignored");
    } else if (std::holds_alternative<platformer::Tile>(role)) {
      documents_.warn(object.element,
                      "objects with the class of a tile are ignored; paint it on a tile layer");
    } else if (!object.line && !object.is_text) {
      documents_.warn(object.element, "objects with no class are ignored");
    }
  }

  LevelObject convert(const MapObject& object, ObjectKind kind) const {
    LevelObject result{.kind = kind, .box = bounds(object)};
    if (kind != ObjectKind::platform && kind != ObjectKind::walker) return result;
    const Properties properties =
        object.tile ? object.properties.or_else(Properties::of(object.tile->definition)) : object.properties;
    if (properties.speed) {
      const double tiles_per_s =
          bounded_value(properties.speed, 1.0 / tile_px, max_tiles_per_s, "tiles a second");
      result.speed_px_per_s = static_cast<int>(std::lround(tiles_per_s * tile_px));
    }
    if (kind == ObjectKind::platform) add_path(object, properties, result);
    return result;
  }

  /// A platform is either a line, with its top centred on the first point, or a box that names a line.
  void add_path(const MapObject& object, const Properties& properties, LevelObject& platform) const {
    const MapObject* track = object.line ? &object : path_object(properties.path);
    if (!track) return;
    const std::vector<Point> points = points_of(*track);
    if (object.line) {
      const double tiles =
          properties.width ? bounded_value(properties.width, 1, 64, "tiles") : default_platform_tiles;
      const int width = static_cast<int>(std::lround(tiles * tile_px));
      platform.box = {points.front().x - width / 2, points.front().y, width, tile_px};
    }
    for (std::size_t i = 1; i < points.size(); ++i) platform.path.push_back(points[i] - points.front());
    if (track->line.tag() == "polygon") platform.path.emplace_back();
  }

  const MapObject* path_object(Element path) const {
    if (!path || path.text("value") == "0") return nullptr;  // Tiled saves an unset reference as 0.
    const auto found = index_by_id_.find(path.text("value"));
    if (found == index_by_id_.end() || !objects_[found->second].line) {
      path.fail(fmt::format("{} is not the id of a polyline or a polygon", quote(path.text("value"))));
    }
    return &objects_[found->second];
  }

  std::vector<Point> points_of(const MapObject& object) const {
    const Element line = object.line;
    std::vector<Point> points;
    std::istringstream pairs{std::string(line.text("points"))};
    for (std::string pair; pairs >> pair;) {
      const std::size_t comma = pair.find(',');
      if (comma == pair.npos) line.fail(fmt::format("the point {} is not of the form x,y", quote(pair)));
      if (std::ssize(points) == max_path_points) {
        line.fail(fmt::format("the line has more than {} points", max_path_points));
      }
      points.push_back(layout_.to_level_px(object.to_map_point(
          {line.to_number(pair.substr(0, comma), "x"), line.to_number(pair.substr(comma + 1), "y")})));
    }
    if (points.empty()) line.fail("the line has no points");
    return points;
  }

  std::vector<Point> corners_of(const MapObject& object) const {
    const bool unsized_tile = object.tile && (object.size.x == 0 || object.size.y == 0);
    const MapPoint size = unsized_tile ? object.tile->size : object.size;
    const MapPoint anchor = object.tile ? object.tile->anchor : MapPoint{};
    std::vector<Point> corners;
    for (const MapPoint corner : {MapPoint{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
      const MapPoint fraction = corner - anchor;
      corners.push_back(layout_.to_level_px(object.to_map_point({fraction.x * size.x, fraction.y * size.y})));
    }
    return corners;
  }

  /// The upright box around the object, whatever its shape and rotation.
  Box bounds(const MapObject& object) const {
    const std::vector<Point> points = object.line ? points_of(object) : corners_of(object);
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    Box box{left.x, top.y, right.x - left.x, bottom.y - top.y};
    if (box.width > 0 || box.height > 0) {  // Only a point has no size: a finish line is a thin box.
      box.width = std::max(box.width, 1);
      box.height = std::max(box.height, 1);
    }
    return box;
  }

  DocumentSet& documents_;
  TilesetCache& cache_;
  const MapLayout& layout_;
  std::map<Element, MapObject> templates_;
  std::vector<MapObject> objects_;
  std::map<std::string_view, std::size_t> index_by_id_;
};

}  // namespace

int read_objects(DocumentSet& documents, TilesetCache& cache, const Tilesets& tilesets,
                 const MapLayout& layout, platformer::Level& level) {
  return ObjectReader(documents, cache, layout).read(tilesets, level);
}

void add_object(platformer::Level& level, LevelObject object, Element source) {
  if (std::ssize(level.objects) == platformer::max_level_objects) {
    source.fail(fmt::format("more than {} objects play a part", platformer::max_level_objects));
  }
  level.objects.push_back(std::move(object));
}

}  // namespace stackrun::levels
