#include "client/screens/rehearsal.hpp"

#include "client/screens/hints.hpp"
#include "client/views/match_view.hpp"

namespace stackrun::screens {

void Rehearsal::keep_up(Canvas& canvas, const Context& context, const modes::Setup& setup,
                        const std::vector<int>& own_seats) {
  const modes::Mode& mode = *setup.mode;
  const auto seats = std::ssize(setup.seats);
  if (seats < mode.min_players || seats > mode.max_players || (mode.needs_level() && !setup.level)) return;
  const Rect area =
      match_area(context, hint_lines(context.settings, mode, static_cast<int>(own_seats.size())));
  const Staging staging{&mode,
                        setup.level,
                        setup.rules.tuning,
                        setup.rules.teams,
                        setup.seats.size(),
                        own_seats,
                        area.size() * canvas.pixels_per_unit(),
                        context.settings.patterns};
  if (staging == rehearsed_) return;
  rehearsed_ = staging;
  views::rehearse_match(
      canvas, setup, {area, 0, own_seats.empty() ? 0 : own_seats.front(), context.view_options()}, own_seats);
}

}  // namespace stackrun::screens
