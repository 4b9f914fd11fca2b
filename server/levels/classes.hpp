// The class names that authors give to tiles and objects, and what they mean to the game.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "common/platformer/level.hpp"

namespace stackrun::levels {

struct NoClass {
  bool operator==(const NoClass&) const = default;
};

struct UnknownClass {
  std::string complaint;  ///< Names the class, and suggests the nearest known one.
  bool operator==(const UnknownClass&) const = default;
};

using Role = std::variant<NoClass, UnknownClass, platformer::Tile, platformer::ObjectKind>;

/// Letter case, spaces, hyphens and underscores do not matter.
Role role_of(std::string_view class_name);

}  // namespace stackrun::levels
