#include "client/screens/shared/mode_icons.hpp"

#include "client/games/game_traits.hpp"
#include "client/views/blocks.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {

void draw_block_icon(Canvas& canvas, Vec2 centre, float block_side, std::string_view rows) {
  const float side = canvas.whole_pixels(block_side);
  const std::size_t pitch = std::min(rows.find('/'), rows.size()) + 1;
  const Vec2 corner = centre - Vec2{pitch - 1, (rows.size() + 1) / pitch} * (side / 2);
  for (std::size_t at = 0; at < rows.size(); ++at) {
    const std::optional<views::Block> block = views::block_for_letter(rows[at]);
    if (!block) continue;
    canvas.draw(views::block_sprite(canvas, *block, side),
                {corner + Vec2{at % pitch, at / pitch} * side, {side, side}});
  }
}

std::string_view icon_of(const modes::Mode& mode) {
  std::size_t earlier = 0;
  for (const modes::Mode* each : modes::all_modes()) {
    if (each == &mode) break;
    if (each->game == mode.game) ++earlier;
  }
  const auto icons = games::traits_of(mode).icons;
  return icons[earlier % icons.size()];
}

Color color_of(const modes::Mode& mode) { return games::traits_of(mode).color; }

std::string mode_title(const std::string& name) {
  const modes::Mode* mode = modes::find_mode(name);
  return mode != nullptr ? std::string(mode->title) : name;
}

}  // namespace stackrun::screens
