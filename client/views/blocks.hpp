// The shaded block that pieces, boards and the logo are made of.
#pragma once

#include "client/views/theme.hpp"

namespace stackrun::views {

enum class Block { i, o, t, j, l, s, z, garbage, plain };
inline constexpr int block_kinds = 9;

Color block_color(Block block);
platform::Sprite block_sprite(Canvas& canvas, Block block, float side, bool patterns = false);
/// A white outline, to be tinted.
platform::Sprite ghost_sprite(Canvas& canvas, float side);

}  // namespace stackrun::views
