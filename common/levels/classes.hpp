// The class names that authors give to tiles and objects, and what they mean to the game.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "common/platformer/level.hpp"

namespace stackrun::levels {

struct NoClass {};

struct UnknownClass {
  std::string_view name;

  /// A warning that names the class and suggests the nearest known one.
  std::string message() const;
};

using Role = std::variant<NoClass, UnknownClass, platformer::Tile, platformer::ObjectKind>;

/// Letter case, spaces, hyphens and underscores do not matter. The role may refer to `class_name`.
Role role_of(std::string_view class_name);

}  // namespace stackrun::levels
