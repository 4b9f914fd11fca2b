#include "server/levels/classes.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "server/levels/text.hpp"

namespace stackrun::levels {
namespace {

using platformer::ObjectKind;
using platformer::Tile;

struct KnownClass {
  std::string_view name;
  Role role;
  std::string key = loose(name);
};

const std::vector<KnownClass>& known_classes() {
  static const std::vector<KnownClass> classes = {
      {"solid", Tile::solid},         {"one_way", Tile::one_way},
      {"spikes", Tile::spikes},       {"ice", Tile::ice},
      {"spring", Tile::spring},       {"crumble", Tile::crumble},
      {"decor", Tile::decor},         {"spawn", ObjectKind::spawn},
      {"finish", ObjectKind::finish}, {"checkpoint", ObjectKind::checkpoint},
      {"coin", ObjectKind::coin},     {"platform", ObjectKind::platform},
      {"walker", ObjectKind::walker}, {"ball", ObjectKind::ball},
      {"crate", ObjectKind::crate},
  };
  return classes;
}

/// A name that contains a known one, such as "PlayerSpawn", is nearer to it than its length suggests.
int distance(std::string_view key, const KnownClass& known) {
  const int edits = edit_distance(key, known.key);
  return key.find(known.key) == key.npos ? edits : std::min(edits, 2);
}

}  // namespace

Role role_of(std::string_view class_name) {
  constexpr std::size_t compared_bytes = 64;
  const std::string key = loose(class_name.substr(0, compared_bytes));
  if (key.empty()) return NoClass{};
  const auto& classes = known_classes();
  if (const auto found = std::ranges::find(classes, key, &KnownClass::key); found != classes.end()) {
    return found->role;
  }
  const auto nearest =
      std::ranges::min_element(classes, {}, [&](const KnownClass& known) { return distance(key, known); });
  return UnknownClass{
      fmt::format("unknown class {} (did you mean \"{}\"?)", quote(class_name), nearest->name)};
}

}  // namespace stackrun::levels
