#include "common/levels/check_respawns.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "common/modes/catalog.hpp"
#include "common/platformer/safe_places.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::levels {
namespace {

using platformer::Hazard;

/// The tile of a runner's legs.
std::string place_text(const Box& runner) {
  return fmt::format("column {}, row {}", platformer::tile_of(runner.centre().x),
                     platformer::tile_of(runner.bottom() - 1));
}

std::string hazard_warning(std::string_view object, const Box& runner, Hazard hazard,
                           std::string_view result) {
  constexpr std::array<std::string_view, static_cast<int>(Hazard::last) + 1> names = {
      "a pit", "spikes", "a spring", "a platform's path", "crumbling tiles"};
  return fmt::format("the {} at {} is over {}; {}", object, place_text(runner),
                     names[static_cast<int>(hazard)], result);
}

std::string respawn_text(const platformer::RespawnPlace& place, const Box& spawn) {
  if (place.platform) return "on the platform";
  if (place.box == spawn) return "there all the same, as no safe ground is near";
  return fmt::format("at {} instead", place_text(place.box));
}

bool has_mode_for(const LoadedMap& map, modes::LevelKind kind) {
  return std::ranges::any_of(map.modes,
                             [&](const std::string& name) { return modes::find_mode(name)->level == kind; });
}

}  // namespace

std::vector<std::string> respawn_warnings(const LoadedMap& map) {
  if (!map.problems.empty()) return {};
  const auto compiled_level =
      platformer::compile_level(std::make_shared<const platformer::Level>(map.level), {});
  std::vector<std::string> warnings;
  for (std::size_t index = 0; index < compiled_level->spawns.size(); ++index) {
    const Box& spawn = compiled_level->spawns[index];
    const std::optional<Hazard> hazard = hazard_at(*compiled_level, spawn);
    if (!hazard) continue;
    // A race uses only the first spawn, and puts crumbling tiles back at each death.
    if (index == 0 && hazard != Hazard::crumble && has_mode_for(map, modes::LevelKind::course)) {
      warnings.push_back(
          hazard_warning("spawn", spawn, *hazard, "in a race, a runner respawns there all the same"));
    }
    if (has_mode_for(map, modes::LevelKind::open)) {
      const std::string where = respawn_text(compiled_level->respawn_places[index], spawn);
      warnings.push_back(
          hazard_warning("spawn", spawn, *hazard, "outside a race, a runner respawns " + where));
    }
  }
  for (const Box& checkpoint : compiled_level->checkpoints) {
    const Box place = platformer::standing_place(map.level, checkpoint).value_or(checkpoint);
    if (const std::optional<Hazard> hazard = hazard_at(*compiled_level, place)) {
      warnings.push_back(hazard_warning(
          "checkpoint", place, *hazard,
          "a runner respawns on safe ground where it has stood instead, or else at its spawn"));
    }
  }
  return warnings;
}

}  // namespace stackrun::levels
