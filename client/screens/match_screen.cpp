#include "client/screens/match_screen.hpp"

#include <fmt/ranges.h>

#include "client/audio/match_sounds.hpp"
#include "client/screens/chat.hpp"
#include "client/screens/ghost.hpp"
#include "client/screens/hints.hpp"
#include "client/screens/match_input.hpp"
#include "client/screens/page.hpp"
#include "client/screens/pause_screen.hpp"
#include "client/screens/results_screen.hpp"
#include "client/screens/spotlight.hpp"
#include "client/views/climb_briefing.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

using namespace std::chrono_literals;

/// Long enough to see what happened, and to stop pressing keys.
constexpr net::Time time_to_take_in = 1400ms;
constexpr float chat_time_s = 7;

/// Empty outside a series of wins, and for somebody who has not seen its earlier rounds.
std::vector<int> rounds_won(const Stay& stay, const modes::Setup& setup) {
  const bool known = setup.round == 0 || !stay.series_points.empty();
  if (setup.mode->format != modes::Format::first_to || setup.rules.first_to == 1 || !known) return {};
  std::vector<int> won(setup.seats.size());
  std::ranges::transform(setup.seats, won.begin(), [&](const modes::Seat& seat) {
    const auto points = stay.series_points.find(seat.name);
    return setup.round > 0 && points != stay.series_points.end() ? points->second : 0;
  });
  return won;
}

class MatchScreen final : public Screen {
 public:
  MatchScreen(Context& context, Stay& stay)
      : Screen(context, "match", Layer::match),
        stay_(stay),
        session_(stay.session()),
        view_(setup()),
        input_(context.settings.bindings, stay, view_),
        spotlight_(context, match().confirmed(), match().own_seats()),
        chat_watch_(session_.chat()) {
    const modes::Mode& mode = *setup().mode;
    const auto own_seats = static_cast<int>(match().own_seats().size());
    context.outside.log(fmt::format("match {} with {} seats", mode.name, setup().seats.size()));
    if (!rounds_won_.empty()) context.outside.log(fmt::format("rounds won {}", fmt::join(rounds_won_, ", ")));
    hint_lines_ = hint_lines(context.settings, mode, own_seats);
    if (hint_lines_ > 0) --hints_left(context.settings, mode);
    // With more players at the window, the card would hide one of their wells.
    if (mode.game == modes::Game::climb && hint_lines_ > 0 && own_seats <= 2) briefed_s_ = 0;
    if (&mode == &modes::race && own_seats > 0 && context.settings.ghost && stay.visit.plays_alone())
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
    spotlight_.update(watching());
    input_.drag();
    // Whatever covers the match of somebody alone also stops it.
    const bool pause = !is_top() && session_.welcome().can_pause() && stay_.visit.plays_alone();
    if (std::exchange(asked_to_pause_, pause) == pause) return;
    session_.request([&](pb::ClientMessage& message) { message.set_pause(pause); });
  }

  bool handle(const Event& event) override {
    if (event.type == EventType::focus_lost && stay_.solo && !match().results()) open_menu();
    if (watching() ? !match().results() && spotlight_.handle(event, view_) : input_.handle(event))
      return true;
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
    sounds_.play(context.audio, scene, spotlight_.seat());
    for (const session::WorldCue& each : scene.cues) log_cue(each);
    if (ghost_) haunt(scene);
    const Rect area = match_area(context, hint_lines_);
    canvas.fill({0, area.bottom(), area.width, context.area.height - area.height}, palette::night);
    view_.draw(canvas, scene,
               {area, match().paused() ? 0 : context.elapsed_s, spotlight_.seat(), context.view_options(),
                rounds_won_});
    if (!is_top()) return;
    draw_hints(canvas);
    chat_left_s_ -= context.elapsed_s;
    if (chat_left_s_ <= 0) return;
    const auto saved = canvas.save();
    canvas.fade(views::saturate(chat_left_s_));
    draw_chat(canvas, {16, area.bottom() - 250, 260, 200}, session_.chat(), 3);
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

  void draw_hints(Canvas& canvas) {
    if (watching()) {
      const bool follows_own = std::ranges::count(match().own_seats(), spotlight_.seat()) > 0;
      if (!match().results() && !follows_own) spotlight_.draw(canvas, context.area);
      return;
    }
    if (hint_lines_ > 0) {
      draw_control_hints(canvas, context.area, context, setup(), own_groups(match()));
    } else if (match().own_seats().size() > 1 && match().clock_ticks() < 0) {
      // Those who share a window have keys other than their usual ones. They must also find their names.
      draw_control_hints(canvas, context.area.moved({0, -52}), context, setup(), own_groups(match()));
    }
    briefed_s_ += context.elapsed_s;
    views::draw_climb_briefing(canvas, match_area(context, hint_lines_), !first_seat_runs(), briefed_s_);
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
  Spotlight spotlight_;
  ChatWatch chat_watch_;
  Chart chart_;
  std::optional<Ghost> ghost_;
  std::optional<net::Time> ended_at_;
  std::vector<int> rounds_won_ = rounds_won(stay_, setup());
  int hint_lines_ = 0;
  float chat_left_s_ = 0;
  float briefed_s_ = views::climb_briefing_s;
  bool live_ = false;
  bool asked_to_pause_ = false;
  bool shown_results_ = false;
};

}  // namespace

void open_match(Context& context, Stay& stay) { context.open<MatchScreen>(stay); }

}  // namespace stackrun::screens
