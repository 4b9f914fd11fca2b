#include "common/text/clean.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::wire {
namespace {

using platformer::LevelObject;

static_assert(pb::Level::Tile_MAX == static_cast<int>(platformer::Tile::last));
static_assert(pb::LevelObject::Kind_MAX == static_cast<int>(platformer::ObjectKind::last));

constexpr int max_label_characters = 255;

[[noreturn]] void refuse(const std::string& why) {
  throw ProtocolError("The level cannot be played: " + why + ".");
}

void encode_object(const LevelObject& object, pb::LevelObject& message) {
  message.set_kind(static_cast<pb::LevelObject::Kind>(object.kind));
  *message.mutable_corner() = encode(Point{object.box.x, object.box.y});
  *message.mutable_size() = encode(Point{object.box.width, object.box.height});
  for (const Point point : object.path) *message.add_path() = encode(point);
  message.set_speed_px_per_s(object.speed_px_per_s);
}

LevelObject decode_object(const pb::LevelObject& message) {
  if (!pb::LevelObject::Kind_IsValid(message.kind())) refuse("an object is of an unknown kind");
  LevelObject object{
      .kind = static_cast<platformer::ObjectKind>(message.kind()),
      .box = {message.corner().x(), message.corner().y(), message.size().x(), message.size().y()},
      .speed_px_per_s = message.speed_px_per_s()};
  for (const pb::Point& point : message.path()) object.path.push_back({point.x(), point.y()});
  return object;
}

std::vector<platformer::Tile> decode_tiles(const pb::Level& message) {
  if (message.width() > platformer::max_level_tiles || message.height() > platformer::max_level_tiles) {
    refuse("it is too large");
  }
  if (message.run_tiles_size() != message.run_lengths_size()) refuse("its tiles are malformed");
  const std::size_t count = message.width() * message.height();
  std::vector<platformer::Tile> tiles;
  for (int run = 0; run < message.run_tiles_size(); ++run) {
    if (!pb::Level::Tile_IsValid(message.run_tiles(run)) || message.run_lengths(run) > count - tiles.size()) {
      refuse("its tiles are malformed");
    }
    tiles.insert(tiles.end(), message.run_lengths(run),
                 static_cast<platformer::Tile>(message.run_tiles(run)));
  }
  if (tiles.size() != count) refuse("some of its tiles are missing");
  return tiles;
}

}  // namespace

pb::Point encode(Point point) {
  pb::Point message;
  message.set_x(point.x);
  message.set_y(point.y);
  return message;
}

pb::Level encode(const platformer::Level& level) {
  pb::Level message;
  message.set_name(text::clean_text(level.name, max_label_characters));
  message.set_title(text::clean_text(level.title, max_label_characters));
  message.set_hint(text::clean_text(level.hint, max_label_characters));
  message.set_theme(text::clean_text(level.theme, max_label_characters));
  message.set_width(level.width);
  message.set_height(level.height);
  for (auto run = level.tiles.begin(); run != level.tiles.end();) {
    const auto end =
        std::find_if(run, level.tiles.end(), [&](platformer::Tile tile) { return tile != *run; });
    message.add_run_tiles(static_cast<pb::Level::Tile>(*run));
    message.add_run_lengths(end - run);
    run = end;
  }
  for (const LevelObject& object : level.objects) encode_object(object, *message.add_objects());
  return message;
}

platformer::Level decode(const pb::Level& message) {
  platformer::Level level{.name = text::clean_text(message.name(), max_label_characters),
                          .title = text::clean_text(message.title(), max_label_characters),
                          .hint = text::clean_text(message.hint(), max_label_characters),
                          .theme = text::clean_text(message.theme(), max_label_characters),
                          .width = static_cast<int>(message.width()),
                          .height = static_cast<int>(message.height()),
                          .tiles = decode_tiles(message)};
  if (message.objects_size() > platformer::max_level_objects) refuse("it has too many objects");
  for (const pb::LevelObject& object : message.objects()) level.objects.push_back(decode_object(object));
  if (const auto problems = platformer::level_problems(level); !problems.empty()) refuse(problems.front());
  return level;
}

}  // namespace stackrun::wire
