#include "client/screens/match/match_screen.hpp"

#include <fmt/ranges.h>

#include "client/games/game_traits.hpp"
#include "client/games/match_sounds.hpp"
#include "client/screens/match/ghost.hpp"
#include "client/screens/match/match_input.hpp"
#include "client/screens/match/pause_screen.hpp"
#include "client/screens/match/results_screen.hpp"
#include "client/screens/match/seat_follower.hpp"
#include "client/screens/match/touch_controls.hpp"
#include "client/screens/page.hpp"
#include "client/screens/shared/chat.hpp"
#include "client/screens/shared/hints.hpp"

namespace stackrun::screens {
namespace {

using namespace std::chrono_literals;

/// Long enough to see what happened, and to stop pressing keys.
constexpr net::Time results_delay = 1400ms;
constexpr float chat_time_s = 7;
constexpr float narrow_briefing_height = 60;

/// By seat. Empty outside a series that is played to a number of wins.
std::vector<int> rounds_won(const pb::RoomState& room, const modes::Setup& setup) {
  if (setup.mode->format != modes::Format::first_to || setup.rules.first_to == 1) return {};
  std::vector<int> won(setup.seats.size());
  // The room may still show the previous series.
  if (setup.round == 0) return won;
  for (const pb::Member& member : room.members()) {
    // A member's seats are adjacent, and the first has the member's name.
    auto seat = std::ranges::find(setup.seats, member.name(), &modes::Seat::name) - setup.seats.begin();
    for (const std::uint32_t points : member.series_points()) {
      if (seat < std::ssize(won)) won[seat++] = static_cast<int>(points);
    }
  }
  return won;
}

class MatchScreen final : public Screen {
 public:
  MatchScreen(ScreenContext& context, RoomContext& room)
      : Screen(context, "match", Layer::match),
        room_(room),
        session_(room.session()),
        view_(setup()),
        input_(context.settings.bindings, room, view_),
        touch_(context, room.key_tracker,
               [this](const Event& event, Action action) { press(event, action); }),
        follower_(context, match().confirmed(), match().own_seats()),
        new_chat_(session_.chat()) {
    const modes::Mode& mode = *setup().mode;
    const auto own_seats = static_cast<int>(match().own_seats().size());
    context.services.log(fmt::format("match {} with {} seats", mode.name, setup().seats.size()));
    if (!rounds_won_.empty())
      context.services.log(fmt::format("rounds won {}", fmt::join(rounds_won_, ", ")));
    hint_lines_ = hint_lines(context.settings, mode, own_seats);
    if (hint_lines_ > 0) count_hinted_match(context.settings, mode);
    // With more players at the window, the briefing would hide where one of them plays.
    if (game().draw_briefing != nullptr && hint_lines_ > 0 && own_seats <= 2) briefed_s_ = 0;
    if (mode.has_ghost && own_seats > 0 && context.settings.ghost && room.server.plays_alone())
      ghost_.emplace(room.server, setup());
    input_.press_held_keys(context.held_keys);
  }

  void update() override {
    if (session_.match() == nullptr) return close();
    show_touch_controls();
    // The server's own lines are shown as notices.
    if (new_chat_.has_new_message() && !session_.chat().back().name().empty()) chat_left_s_ = chat_time_s;
    if (!live_ && match().clock_ticks() >= 0) {
      live_ = true;
      context.services.log("play");
    }
    if (match().results()) return show_results_after_delay();
    chart_.sample(match().confirmed());
    follower_.update(watching());
    input_.drag();
    // Any screen over a lone player's match pauses it.
    const bool pause = !is_top() && session_.welcome().can_pause() && room_.server.plays_alone();
    if (std::exchange(asked_to_pause_, pause) == pause) return;
    session_.request([&](pb::ClientMessage& message) { message.set_pause(pause); });
  }

  bool handle(const Event& event) override {
    if (touch_.handle(event)) return true;
    if (event.type == EventType::focus_lost && room_.solo && !match().results()) open_menu();
    if (watching() ? !match().results() && follower_.handle(event, view_) : input_.handle(event)) return true;
    if (event.type != EventType::key_down) return false;
    const std::optional<Action> action = context.settings.bindings.find(0, Group::match, event.key);
    if (action == Action::restart) restart(event);
    if (action == Action::chat && !room_.solo) {
      room_.key_tracker.release_all();
      open_chat(context, session_);
    }
    if (action == Action::pause || (!action && event.key == "Escape")) open_menu();
    return action.has_value();
  }

  void uncovered() override {
    if (shown_results_) return close();
    // Fingers may have lifted while another screen had the events.
    touch_.show({});
    if (session_.match() != nullptr) input_.press_held_keys(context.held_keys);
  }

  void draw(Canvas& canvas) override {
    session::Scene scene = match().scene();
    sounds_.play(context.audio, scene, follower_.seat());
    for (const session::WorldCue& each : scene.cues) log_cue(each);
    if (ghost_) add_ghost(scene);
    const Rect area = game_area();
    if (area != context.area) canvas.fill(context.area, palette::night);
    view_.draw(canvas, scene,
               {area, match().paused() ? 0 : context.elapsed_s, follower_.seat(), context.view_options(),
                rounds_won_});
    if (!is_top()) return;
    draw_hints(canvas);
    touch_.draw(canvas);
    chat_left_s_ -= context.elapsed_s;
    if (chat_left_s_ <= 0) return;
    const auto saved = canvas.save();
    canvas.fade(views::saturate(chat_left_s_));
    if (!context.using_touch)
      return draw_chat(canvas, {16, area.bottom() - 250, 260, 200}, session_.chat(), 3);
    const Rect margin = touch_zones(context.area, *setup().mode, seated()).margin;
    context.narrow() ? draw_chat_line(canvas, margin, session_.chat())
                     : draw_chat(canvas, margin.grown(-gap), session_.chat(), 3);
  }

 private:
  session::MatchClient& match() const { return *session_.match(); }
  const modes::Setup& setup() const { return match().confirmed().setup; }

  bool watching() const {
    return std::ranges::none_of(match().own_seats(),
                                [&](int seat) { return is_playing(match().confirmed(), seat); });
  }

  const games::GameTraits& game() const { return games::traits_of(*setup().mode); }
  Group first_seat_keys() const { return own_groups(match()).front(); }

  bool seated() const { return !match().own_seats().empty(); }

  Rect game_area() const {
    Rect area = match_area(context, *setup().mode, seated(), hint_lines_);
    if (briefed_s_ && context.narrow()) cut_top(area, narrow_briefing_height, 0);
    return area;
  }

  /// A compact window has no room for the briefing over the game.
  Rect briefing_area() const {
    const Rect area = match_area(context, *setup().mode, true, hint_lines_);
    if (context.narrow()) return {area.origin(), {area.width, narrow_briefing_height}};
    if (!context.using_touch && !context.compact()) return area;
    return touch_zones(context.area, *setup().mode, true).margin;
  }

  void show_touch_controls() {
    if (!context.using_touch || !is_top()) return touch_.show({});
    touch_.show(touch_buttons(touch_zones(context.area, *setup().mode, seated()), setup(),
                              seated() ? std::optional(first_seat_keys()) : std::nullopt, !watching()));
  }

  /// For a touch control. They belong to the window's first seat.
  void press(const Event& event, Action action) {
    if (action == Action::pause) return open_menu();
    if (action == Action::restart) return restart(event);
    if (!watching()) input_.press(event, {0, action});
  }

  void open_menu() {
    room_.key_tracker.release_all();
    match().results() ? show_results() : open_pause(context, room_, *this);
  }

  void restart(const Event& event) {
    if (setup().mode->has_retry && !watching() && !match().results() &&
        first_seat_keys() == game().main_keys) {
      room_.key_tracker.press(event, 0, Key::retry);
    } else if (room_.server.plays_alone() && match().own_seats().size() == 1) {
      room_.restart();
    }
  }

  void draw_hints(Canvas& canvas) {
    if (watching()) {
      const bool follows_own = std::ranges::count(match().own_seats(), follower_.seat()) > 0;
      if (!match().results() && !follows_own) follower_.draw(canvas, context.area);
      return;
    }
    if (hint_lines_ > 0) {
      draw_control_hints(canvas, context.area, context, setup(), own_groups(match()));
    } else if (match().own_seats().size() > 1 && match().clock_ticks() < 0) {
      // Those who share a window have keys other than their usual ones. They must also find their names.
      draw_control_hints(canvas, context.area.moved({0, -52}), context, setup(), own_groups(match()));
    }
    if (!briefed_s_) return;
    *briefed_s_ += context.elapsed_s;
    game().draw_briefing(canvas, briefing_area(), first_seat_keys(), *briefed_s_);
  }

  void add_ghost(session::Scene& scene) {
    const bool was_present = ghost_->present();
    ghost_->add_to(scene);
    if (ghost_->present() && !was_present) context.services.log("ghost");
  }

  /// Logs crate drags, so that end-to-end tests can see them.
  void log_cue(const session::WorldCue& each) const {
    const auto kind = static_cast<platformer::CueKind>(each.cue.kind);
    if (kind != platformer::CueKind::grab && kind != platformer::CueKind::toss) return;
    context.services.log(fmt::format("{} at {},{}", kind == platformer::CueKind::grab ? "grab" : "toss",
                                     each.cue.args[0], each.cue.args[1]));
  }

  void show_results_after_delay() {
    if (!ended_at_) {
      ended_at_ = context.now;
      context.services.log("match over");
    }
    if (context.now >= *ended_at_ + results_delay) show_results();
  }

  void show_results() {
    if (std::exchange(shown_results_, true)) return;
    chart_.sample(match().confirmed(), true);
    close_above();
    open_results(context, room_, chart_);
  }

  RoomContext& room_;
  session::Session& session_;
  games::MatchView view_;
  games::MatchSounds sounds_;
  MatchInput input_;
  TouchControls touch_;
  SeatFollower follower_;
  NewChatDetector new_chat_;
  Chart chart_;
  std::optional<Ghost> ghost_;
  std::optional<net::Time> ended_at_;
  std::vector<int> rounds_won_ = rounds_won(*session_.room(), setup());
  int hint_lines_ = 0;
  float chat_left_s_ = 0;
  std::optional<float> briefed_s_;  ///< None in a match with no briefing.
  bool live_ = false;
  bool asked_to_pause_ = false;
  bool shown_results_ = false;
};

}  // namespace

void open_match(ScreenContext& context, RoomContext& room) { context.open<MatchScreen>(room); }

}  // namespace stackrun::screens
