#include "common/levels/map_modes.hpp"

#include <algorithm>

namespace stackrun::levels {
namespace {

using modes::LevelKind;
using modes::Mode;

LevelKind kind_of(const platformer::Level& level) {
  const auto finishes =
      std::ranges::count(level.objects, platformer::ObjectKind::finish, &platformer::LevelObject::kind);
  return finishes > 0 ? LevelKind::course : LevelKind::open;
}

}  // namespace

Modes modes_with_levels(std::span<const Mode* const> catalog) {
  Modes found;
  std::ranges::copy_if(catalog, std::back_inserter(found), &Mode::needs_level);
  return found;
}

Modes default_modes(const platformer::Level& level, std::span<const Mode* const> catalog) {
  Modes found;
  std::ranges::copy_if(catalog, std::back_inserter(found),
                       [kind = kind_of(level)](const Mode* mode) { return mode->level == kind; });
  return found;
}

std::string mode_problem(const platformer::Level& level, const Modes& chosen) {
  const bool needs_finish = std::ranges::count(chosen, LevelKind::course, &Mode::level) > 0;
  if (!needs_finish || kind_of(level) == LevelKind::course) return {};
  return "the map is for racing, but there is no object of class \"finish\"";
}

std::vector<std::string> names_of(const Modes& chosen) {
  std::vector<std::string> names;
  names.reserve(chosen.size());
  for (const Mode* mode : chosen) names.emplace_back(mode->name);
  return names;
}

}  // namespace stackrun::levels
