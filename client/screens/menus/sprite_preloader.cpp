#include "client/screens/menus/sprite_preloader.hpp"

#include "client/games/match_view.hpp"
#include "client/screens/match/touch_layout.hpp"
#include "client/screens/shared/hints.hpp"

namespace stackrun::screens {

void SpritePreloader::update(Canvas& canvas, const ScreenContext& context, const modes::Setup& setup,
                             const std::vector<int>& own_seats) {
  const modes::Mode& mode = *setup.mode;
  const auto seats = std::ssize(setup.seats);
  if (seats < mode.min_players || seats > mode.max_players || (mode.needs_level() && !setup.level)) return;
  const Rect area = match_area(context, mode, !own_seats.empty(),
                               hint_lines(context.settings, mode, static_cast<int>(own_seats.size())));
  const SpriteSizeKey key{&mode,
                          setup.level,
                          setup.rules.tuning,
                          setup.rules.teams,
                          setup.seats.size(),
                          own_seats,
                          area.size() * canvas.pixels_per_unit(),
                          context.settings.patterns};
  if (key == preloaded_) return;
  preloaded_ = key;
  games::preload_match_sprites(
      canvas, setup, {area, 0, own_seats.empty() ? 0 : own_seats.front(), context.view_options()}, own_seats);
}

}  // namespace stackrun::screens
