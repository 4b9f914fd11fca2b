#include "common/levels/classes.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "common/levels/text.hpp"
#include "common/text/edit_distance.hpp"

namespace stackrun::levels {
namespace {

using platformer::ObjectKind;
using platformer::Tile;

struct KnownClass {
  std::string_view name;
  Role role;
  std::string key = normalize_name(name);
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

/// The Levenshtein distance, in bytes.
/// A name that contains a known one, such as "PlayerSpawn", is nearer to it than its length suggests.
int distance(std::string_view key, const KnownClass& known) {
  const int edits = text::edit_distance(key, known.key);
  return key.find(known.key) == key.npos ? edits : std::min(edits, 2);
}

std::string key_of(std::string_view class_name) {
  constexpr std::size_t compared_bytes = 64;
  return normalize_name(class_name.substr(0, compared_bytes));
}

}  // namespace

std::string UnknownClass::message() const {
  const std::string key = key_of(name);
  const auto nearest = std::ranges::min_element(
      known_classes(), {}, [&](const KnownClass& known) { return distance(key, known); });
  return fmt::format("unknown class {} (did you mean \"{}\"?)", quote(name), nearest->name);
}

Role role_of(std::string_view class_name) {
  const std::string key = key_of(class_name);
  if (key.empty()) return NoClass{};
  const auto found = std::ranges::find(known_classes(), key, &KnownClass::key);
  return found == known_classes().end() ? UnknownClass{class_name} : found->role;
}

}  // namespace stackrun::levels
