// The shaded block that pieces, boards and the logo are made of.
#pragma once

#include <optional>

#include "client/views/theme.hpp"

namespace stackrun::views {

enum class Block { i, o, t, j, l, s, z, garbage, plain };
inline constexpr int block_kinds = 9;

/// In a picture that is drawn in text: a piece's letter, `G` for garbage or `#` for plain.
std::optional<Block> block_for_letter(char letter);
Color block_color(Block block);
platform::Sprite block_sprite(Canvas& canvas, Block block, float side, bool patterns = false);

/// Every kind at once, so that none is first painted when it comes into play.
class BlockSprites {
 public:
  BlockSprites(Canvas& canvas, float side, bool patterns);
  const platform::Sprite& operator[](Block block) const { return sprites_[static_cast<int>(block)]; }

 private:
  std::array<platform::Sprite, block_kinds> sprites_;
};

/// A white outline, to be tinted.
platform::Sprite ghost_sprite(Canvas& canvas, float side);

}  // namespace stackrun::views
