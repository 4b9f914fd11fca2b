#include "client/screens/match_screen.hpp"

#include <fmt/core.h>

#include "client/audio/match_sounds.hpp"
#include "client/screens/chat.hpp"
#include "client/screens/ghost.hpp"
#include "client/screens/hints.hpp"
#include "client/screens/match_input.hpp"
#include "client/screens/page.hpp"
#include "client/screens/pause_screen.hpp"
#include "client/screens/results_screen.hpp"
#include "client/views/climb_briefing.hpp"
#include "client/views/motion.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

using namespace std::chrono_literals;

/// Long enough to see what happened, and to stop pressing keys.
constexpr net::Time time_to_take_in = 1400ms;
constexpr float hint_time_s = 12;
constexpr float chat_time_s = 7;
/// The line on whom one is watching covers the names under boards, so it does not stay.
constexpr float watching_time_s = 5;

class MatchScreen final : public Screen {
 public:
  MatchScreen(Context& context, Stay& stay)
      : Screen(context, "match", Layer::match),
        stay_(stay),
        session_(stay.session()),
        view_(setup()),
        input_(context.settings.bindings, stay, view_),
        chat_watch_(session_.chat()) {
    context.outside.log(fmt::format("match {} with {} seats", setup().mode->name, setup().seats.size()));
    if (match().own_seats().empty()) return;
    followed_ = match().own_seats().front();
    settings::Settings& settings = context.settings;
    const modes::Game game = setup().mode->game;
    int& hints_left = game == modes::Game::tetris  ? settings.tetris_hints_left
                      : game == modes::Game::climb ? settings.climb_hints_left
                                                   : settings.platformer_hints_left;
    if (hints_left > 0) hint_left_s_ = hint_time_s;
    // With more players at the window, the card would hide one of their wells.
    if (game == modes::Game::climb && hints_left > 0 && match().own_seats().size() <= 2) briefed_s_ = 0;
    // Several lines would hide the floor, so they last only for the countdown.
    if (match().own_seats().size() > 1)
      hint_left_s_ = static_cast<float>(1 - match().clock_ticks() / ticks_per_second);
    hints_left = std::max(0, hints_left - 1);
    if (setup().mode == &modes::race && settings.ghost && stay.visit.plays_alone())
      ghost_.emplace(stay.visit, setup());
  }

  void update() override {
    if (session_.match() == nullptr) return close();
    if (chat_watch_.has_news()) chat_left_s_ = chat_time_s;
    if (!live_ && match().clock_ticks() >= 0) {
      live_ = true;
      context.outside.log("play");
    }
    if (match().results()) return show_results_in_time();
    chart_.sample(match().confirmed());
    follow_on();
    input_.drag();
    // Whatever covers the match of somebody alone also stops it.
    const bool pause = !is_top() && session_.welcome().can_pause() && stay_.visit.plays_alone();
    if (std::exchange(asked_to_pause_, pause) == pause) return;
    session_.request([&](pb::ClientMessage& message) { message.set_pause(pause); });
  }

  bool handle(const Event& event) override {
    if (event.type == EventType::focus_lost && stay_.solo && !match().results()) open_menu();
    if (watching() ? choose_followed(event) : input_.handle(event)) return true;
    if (event.type != EventType::key_down) return false;
    const std::optional<Action> action = context.settings.bindings.find(0, Group::match, event.key);
    if (action == Action::restart) restart(event);
    if (action == Action::chat && !stay_.solo) {
      stay_.controller.release_all();
      open_chat(context, session_);
    }
    if (action == Action::pause || (!action && event.key == "Escape")) open_menu();
    return action.has_value();
  }

  void uncovered() override {
    if (shown_results_) close();
  }

  void draw(Canvas& canvas) override {
    session::Scene scene = match().scene();
    sounds_.play(context.audio, scene, followed_);
    for (const session::WorldCue& each : scene.cues) log_cue(each);
    if (ghost_) haunt(scene);
    view_.draw(canvas, scene,
               {context.area, match().paused() ? 0 : context.elapsed_s, followed_, context.view_options()});
    if (!is_top()) return;
    hint_left_s_ -= context.elapsed_s;
    chat_left_s_ -= context.elapsed_s;
    if (watching() && !match().results()) {
      draw_watching(canvas);
    } else if (hint_left_s_ > 0) {
      const auto saved = canvas.save();
      canvas.fade(views::saturate(hint_left_s_));
      draw_control_hints(canvas, context, setup(), own_groups(match()));
    }
    briefed_s_ += context.elapsed_s;
    if (!watching()) views::draw_climb_briefing(canvas, context.area, !first_seat_runs(), briefed_s_);
    if (chat_left_s_ <= 0) return;
    const auto saved = canvas.save();
    canvas.fade(views::saturate(chat_left_s_));
    draw_chat(canvas, {16, context.area.bottom() - 250, 260, 200}, session_.chat(), 3);
  }

 private:
  session::MatchClient& match() const { return *session_.match(); }
  const modes::Setup& setup() const { return match().confirmed().setup; }

  bool watching() const {
    return std::ranges::none_of(match().own_seats(),
                                [&](int seat) { return is_playing(match().confirmed(), seat); });
  }

  bool first_seat_runs() const { return own_groups(match()).front() == Group::platformer; }

  void open_menu() {
    stay_.controller.release_all();
    match().results() ? show_results() : open_pause(context, stay_, *this);
  }

  void restart(const Event& event) {
    const modes::Mode& mode = *setup().mode;
    const bool has_retry = mode.clock == modes::Clock::player || mode.game == modes::Game::climb;
    if (has_retry && !watching() && !match().results() && first_seat_runs()) {
      stay_.controller.press(event, 0, Key::retry);
    } else if (stay_.visit.plays_alone() && match().own_seats().size() == 1) {
      stay_.restart();
    }
  }

  void follow(int seat) {
    if (seat != followed_) watching_left_s_ = watching_time_s;
    if (std::exchange(followed_, seat) != seat) context.outside.log("following " + setup().seats[seat].name);
    followed_playing_at_ = context.now;
  }

  void follow_on() {
    if (setup().seats.empty() || is_playing(match().confirmed(), followed_))
      followed_playing_at_ = context.now;
    if (watching() && context.now > followed_playing_at_ + 2 * time_to_take_in) {
      follow(next_playing(match().confirmed(), followed_, 1));
    }
  }

  bool choose_followed(const Event& event) {
    if (setup().seats.empty() || match().results()) return false;
    if (event.type == EventType::mouse_down) {
      const std::optional<int> seat = view_.seat_at(event.position_px);
      const int way = event.button == platform::MouseButton::left ? 1 : -1;
      follow(seat && *seat < std::ssize(setup().seats) ? *seat
                                                       : next_playing(match().confirmed(), followed_, way));
      return true;
    }
    if (event.type != EventType::key_down) return false;
    const std::optional<Action> action = context.settings.bindings.find(0, Group::menu, event.key);
    if (action != Action::menu_left && action != Action::menu_right) return false;
    follow(next_playing(match().confirmed(), followed_, action == Action::menu_left ? -1 : 1));
    return true;
  }

  void draw_watching(Canvas& canvas) {
    watching_left_s_ -= context.elapsed_s;
    if (setup().seats.empty() || watching_left_s_ <= 0) return;
    const auto saved = canvas.save();
    canvas.fade(views::saturate(watching_left_s_));
    Rect line = centred({0, context.area.bottom() - 36, context.area.width, 32}, {560, 32});
    canvas.rounded(inset(line, -12), views::control_radius, palette::night.alpha(0.85F));
    label(canvas, cut_left(line, 250), "Watching " + setup().seats[followed_].name,
          bold_style(type_size::small));
    draw_hint(canvas, line, {context.key_for(Action::menu_left), context.key_for(Action::menu_right)},
              "Follow");
    draw_hint(canvas, line, {context.key_for(Action::pause)}, "Menu");
  }

  void haunt(session::Scene& scene) {
    const bool was_present = ghost_->present();
    ghost_->haunt(scene);
    if (ghost_->present() && !was_present) context.outside.log("ghost");
  }

  /// What the mouse did is otherwise nowhere to be read.
  void log_cue(const session::WorldCue& each) const {
    const auto kind = static_cast<platformer::CueKind>(each.cue.kind);
    if (kind != platformer::CueKind::grab && kind != platformer::CueKind::toss) return;
    context.outside.log(fmt::format("{} at {},{}", kind == platformer::CueKind::grab ? "grab" : "toss",
                                    each.cue.args[0], each.cue.args[1]));
  }

  void show_results_in_time() {
    if (!ended_at_) {
      ended_at_ = context.now;
      context.outside.log("match over");
    }
    if (context.now >= *ended_at_ + time_to_take_in) show_results();
  }

  void show_results() {
    if (std::exchange(shown_results_, true)) return;
    chart_.sample(match().confirmed(), true);
    close_above();
    open_results(context, stay_, chart_);
  }

  Stay& stay_;
  session::Session& session_;
  views::MatchView view_;
  audio::MatchSounds sounds_;
  MatchInput input_;
  ChatWatch chat_watch_;
  Chart chart_;
  std::optional<Ghost> ghost_;
  int followed_ = 0;
  net::Time followed_playing_at_{};
  std::optional<net::Time> ended_at_;
  float hint_left_s_ = 0;
  float chat_left_s_ = 0;
  float watching_left_s_ = watching_time_s;
  float briefed_s_ = views::climb_briefing_s;
  bool live_ = false;
  bool asked_to_pause_ = false;
  bool shown_results_ = false;
};

}  // namespace

void open_match(Context& context, Stay& stay) { context.open<MatchScreen>(stay); }

}  // namespace stackrun::screens
