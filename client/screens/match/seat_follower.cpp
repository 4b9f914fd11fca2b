#include "client/screens/match/seat_follower.hpp"

#include <utility>

#include "client/screens/shared/hints.hpp"

namespace stackrun::screens {
namespace {

/// Long enough to see how a player went out.
constexpr net::Time switch_delay = std::chrono::milliseconds(2800);

}  // namespace

bool is_playing(const wire::Replica& match, int seat) {
  return match.present[seat] && !match.worlds[match.setup.mode->world_of(seat)].over();
}

int next_playing(const wire::Replica& match, int from, int step) {
  const auto seats = static_cast<int>(match.present.size());
  for (int distance = 1; distance < seats; ++distance) {
    const int seat = (from + step * distance + seats) % seats;
    if (is_playing(match, seat)) return seat;
  }
  return from;
}

SeatFollower::SeatFollower(ScreenContext& context, const wire::Replica& match,
                           const std::vector<int>& own_seats)
    : context_(context), match_(match), seen_playing_at_(context.now) {
  if (!own_seats.empty()) {
    seat_ = own_seats.front();
  } else if (!match.present.empty()) {
    seat_ = is_playing(match, 0) ? 0 : next_playing(match, 0, 1);
    context.services.log("following " + match.setup.seats[seat_].name);
  }
}

void SeatFollower::follow(int seat) {
  seen_playing_at_ = context_.now;
  if (std::exchange(seat_, seat) == seat) return;
  caption_left_s_ = caption_time_s;
  context_.services.log("following " + match_.setup.seats[seat].name);
}

void SeatFollower::update(bool watching) {
  if (match_.present.empty() || is_playing(match_, seat_)) seen_playing_at_ = context_.now;
  if (watching && context_.now > seen_playing_at_ + switch_delay) follow(next_playing(match_, seat_, 1));
}

bool SeatFollower::handle(const Event& event, const games::MatchView& view) {
  if (match_.present.empty()) return false;
  if (event.type == EventType::mouse_down || event.type == EventType::touch_down) {
    const std::optional<int> pointed = view.seat_at(event.position_px);
    const int direction = event.button == platform::MouseButton::left ? 1 : -1;
    // A ghost has a seat in the view alone.
    follow(pointed && *pointed != seat_ && *pointed < std::ssize(match_.present)
               ? *pointed
               : next_playing(match_, seat_, direction));
    return true;
  }
  if (event.type != EventType::key_down) return false;
  const std::optional<Action> action = context_.settings.bindings.find(0, Group::menu, event.key);
  if (action != Action::menu_left && action != Action::menu_right) return false;
  follow(next_playing(match_, seat_, action == Action::menu_left ? -1 : 1));
  return true;
}

void SeatFollower::draw(Canvas& canvas, const Rect& area) {
  caption_left_s_ -= context_.elapsed_s;
  if (match_.present.empty() || caption_left_s_ <= 0) return;
  const auto saved = canvas.save();
  canvas.fade(views::saturate(caption_left_s_));
  draw_watching_hint(canvas, area, context_, match_.setup.seats[seat_].name);
}

}  // namespace stackrun::screens
