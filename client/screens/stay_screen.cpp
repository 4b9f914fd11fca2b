#include "client/screens/stay_screen.hpp"

#include "client/screens/dialogs.hpp"
#include "client/screens/match_screen.hpp"
#include "client/screens/members.hpp"
#include "client/screens/page.hpp"
#include "client/screens/room_screen.hpp"
#include "client/screens/visit_screen.hpp"
#include "client/views/format.hpp"
#include "common/modes/catalog.hpp"
#include "common/wire/convert.hpp"

namespace stackrun::screens {
namespace {

struct Plan {
  std::string waiting_title = "Entering the room";
  std::function<void(const session::Entry&)> request;
  int players = 1;
  std::string password;
  std::optional<int> solo_bots;  ///< If set, the match starts as soon as this many bots are in.
};

class StayScreen final : public Screen {
 public:
  StayScreen(Context& context, Visit& visit, Plan plan)
      : Screen(context, "entering"),
        session_(visit.session),
        plan_(std::move(plan)),
        stay_{visit, Controller([this](int seat, const Input& input) { session_.press(seat, input); }),
              plan_.solo_bots.has_value(), [this] { close(); }},
        matches_seen_(session_.matches_seen()) {}

  ~StayScreen() override {
    stay_.controller.release_all();
    if (step_ != Step::refused && step_ != Step::ask) session_.leave_room();
  }

  void update() override {
    // The last room may not have let go yet.
    if (step_ == Step::ask && session_.room() == nullptr) {
      plan_.request({seats_for(context, plan_.players), plan_.password});
      step_ = Step::wait;
      asked_at_ = context.now;
    }
    if (step_ == Step::wait && session_.room() != nullptr) step_ = Step::inside;
    if (step_ == Step::inside) return follow_room();
    if (step_ == Step::wait && !stay_.visit.notices.empty()) refused();
  }

  void overhear(const Event& event) override { stay_.controller.overhear(event); }

  void uncovered() override {
    if (step_ == Step::inside && !stay_.solo) close();
  }

  void menu(Ui& ui) override {
    if (step_ == Step::refused) return show_refusal(ui);
    const auto waited_s = static_cast<int>((context.now - asked_at_) / std::chrono::seconds(1));
    const std::string clock = views::format_seconds(waited_s * ticks_per_second);
    if (age_s > 0.4F ? draw_waiting(ui, context, plan_.waiting_title, clock) : take_back(ui)) close();
  }

 private:
  enum class Step { ask, wait, refused, inside };

  void refused() {
    refusal_ = stay_.visit.notices.back();
    cause_ = session_.refusal_cause();
    stay_.visit.notices.clear();
    context.outside.log("failure " + refusal_);
    context.audio.play(audio::Effect::error);
    step_ = Step::refused;
  }

  void show_refusal(Ui& ui) {
    const bool locked = cause_ == pb::PASSWORD_NEEDED;
    const bool full = cause_ == pb::SEATS_TAKEN;
    const Recourse recourse =
        draw_failure(ui, context,
                     {locked ? "Password" : "Could not enter", refusal_, locked ? &plan_.password : nullptr,
                      full ? "Watch" : "Try again"});
    if (recourse == Recourse::give_up) close();
    if (recourse != Recourse::retry) return;
    if (full) plan_.players = 0;
    step_ = Step::ask;
  }

  void follow_room() {
    if (session_.room() == nullptr) return close();
    const pb::Configure& game = session_.room()->game();
    stay_.game = {&wire::decode_mode(game.mode()), wire::decode(game.rules())};
    if (base_ == nullptr) settle_in();
    send_handling();
    note_series_points();
    if (stay_.solo && !started_ && session_.room()->members_size() > *plan_.solo_bots) {
      started_ = true;
      session_.request([](pb::ClientMessage& message) { message.mutable_start(); });
    }
    if (std::exchange(matches_seen_, session_.matches_seen()) == session_.matches_seen()) return;
    if (session_.match() == nullptr) return;
    base_->close_above();
    open_match(context, stay_);
  }

  void settle_in() {
    context.outside.log("room " + session_.room()->code());
    base_ = stay_.solo ? this : &open_room(context, stay_);
    if (plan_.solo_bots > 0) stay_.add_bots(*plan_.solo_bots, context.settings.bot_skill);
  }

  void note_series_points() {
    const session::MatchClient* match = session_.match();
    if (match == nullptr || !match->results()) return;
    const std::vector<modes::Seat>& seats = match->confirmed().setup.seats;
    const auto& rows = match->results()->rows();
    stay_.series_points.clear();
    for (int seat = 0; seat < std::min<int>(seats.size(), rows.size()); ++seat) {
      stay_.series_points[seats[seat].name] = static_cast<int>(rows[seat].series_points());
    }
  }

  /// Handling that was changed in the room counts from the next match. A slider is not sent as it moves.
  void send_handling() {
    const pb::Member* me = session_.me();
    if (handling_ == context.settings.handling || me == nullptr || session_.room()->ranked()) return;
    if (context.now < handling_sent_at_ + std::chrono::milliseconds(500)) return;
    handling_ = context.settings.handling;
    handling_sent_at_ = context.now;
    session_.set_seats(own_seats(context, stay_, me->teams_size()));
  }

  session::Session& session_;
  Plan plan_;
  Stay stay_;
  int matches_seen_;
  Step step_ = Step::ask;
  net::Time asked_at_{};
  std::string refusal_;
  pb::RefusalCause cause_ = pb::OTHER_CAUSE;
  Screen* base_ = nullptr;  ///< Matches open above this one. This screen closes with it.
  bool started_ = false;
  tetris::Handling handling_ = context.settings.handling;
  net::Time handling_sent_at_{};
};

Plan creation(Visit& visit, const Game& game, bool unlisted) {
  return {.request = [&visit, game, unlisted](const session::Entry& entry) {
    visit.session.create_room(*game.mode, game.rules, entry, unlisted);
  }};
}

}  // namespace

SoloGame usual_solo_game(const Context& context, const modes::Mode& mode) {
  const int seats = &mode == &modes::royale                                 ? mode.max_players
                    : &mode == &modes::arena || &mode == &modes::climb_mode ? 4
                                                                            : mode.min_players;
  return {{&mode, context.settings.rules}, 1, seats - 1};
}

void play_solo(Context& context, const SoloGame& solo) {
  visit_alone(context, [&context, solo](Visit& visit) { play_solo(context, visit, solo); });
}

void play_solo(Context& context, Visit& visit, const SoloGame& solo) {
  Plan plan = creation(visit, solo.game, true);
  plan.waiting_title = "Starting";
  plan.players = solo.players;
  plan.solo_bots = solo.bots;
  context.open<StayScreen>(visit, std::move(plan));
}

void create_room(Context& context, Visit& visit, const Game& game, const std::string& password,
                 bool unlisted) {
  Plan plan = creation(visit, game, unlisted);
  plan.password = password;
  context.open<StayScreen>(visit, std::move(plan));
}

void join_room(Context& context, Visit& visit, const std::string& code, bool to_watch) {
  const auto request = [&visit, code](const session::Entry& entry) { visit.session.join_room(code, entry); };
  context.open<StayScreen>(visit, Plan{.request = request, .players = to_watch ? 0 : 1});
}

void quick_play(Context& context, Visit& visit, const modes::Mode& mode) {
  const auto request = [&visit, &mode](const session::Entry& entry) {
    visit.session.quick_play(mode, entry);
  };
  context.open<StayScreen>(visit, Plan{.request = request});
}

void queue_ranked(Context& context, Visit& visit) {
  const auto request = [&visit](const session::Entry& entry) { visit.session.queue_ranked(entry); };
  context.open<StayScreen>(visit, Plan{"Looking for an opponent", request});
}

}  // namespace stackrun::screens
