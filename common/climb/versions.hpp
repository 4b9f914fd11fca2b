// The versions of Climb's rules, and how they differ. A row that has been released never changes.
#pragma once

#include "common/platformer/versions.hpp"
#include "common/tetris/versions.hpp"

namespace stackrun::climb {

enum class Version { v1 = 1, v2, newest = v2 };

struct Behaviour {
  tetris::Version builder;
  platformer::Version runners;

  constexpr const platformer::Tuning& runner_tuning() const {
    return platformer::behaviour_of(runners).modern;
  }
};

inline constexpr std::array behaviours = {Behaviour{tetris::Version::v1, platformer::Version::v1},
                                          Behaviour{tetris::Version::v2, platformer::Version::v2}};
static_assert(behaviours.size() == static_cast<std::size_t>(Version::newest));
static_assert(behaviours.back().builder == tetris::Version::newest &&
                  behaviours.back().runners == platformer::Version::newest,
              "Climb is built on both games, so a new version of either needs a new version of Climb");

constexpr const Behaviour& behaviour_of(Version version) { return behaviours[static_cast<int>(version) - 1]; }

}  // namespace stackrun::climb
