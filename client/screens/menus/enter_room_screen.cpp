#include "client/screens/menus/enter_room_screen.hpp"

#include "client/screens/dialogs.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/menus/connect_screen.hpp"
#include "client/screens/menus/members.hpp"
#include "client/screens/menus/room_screen.hpp"
#include "client/screens/menus/room_status.hpp"
#include "client/screens/page.hpp"
#include "client/views/format.hpp"
#include "common/modes/catalog.hpp"
#include "common/wire/convert.hpp"

namespace stackrun::screens {
namespace {

struct EntryRequest {
  std::string waiting_title = "Entering the room";
  std::function<void(const session::Entry&)> send;
  int players = 1;
  std::string password;
  std::optional<int> solo_bots;  ///< If set, the match starts as soon as this many bots are in.
};

class EnterRoomScreen final : public Screen {
 public:
  EnterRoomScreen(ScreenContext& context, ServerContext& server, EntryRequest request)
      : Screen(context, "entering"),
        session_(server.session),
        request_(std::move(request)),
        room_{server, KeyTracker([this](int seat, const Input& input) { session_.press(seat, input); }),
              request_.solo_bots.has_value(), [this] { close(); }},
        matches_seen_(session_.matches_seen()) {}

  ~EnterRoomScreen() override {
    room_.key_tracker.release_all();
    if (step_ != Step::refused && step_ != Step::ask) session_.leave_room();
    if (noted_seat_at_) context.services.note_seat(std::nullopt);
    if (step_ != Step::ask) note_in_tab({});
  }

  void update() override {
    // The server may not have confirmed leaving the previous room yet.
    if (step_ == Step::ask && session_.room() == nullptr) {
      // A link is often opened twice, and the second tab is not a second player.
      const bool takes_over = context.services.browser() != nullptr;
      request_.send({seats_for(context, request_.players), request_.password, takes_over});
      step_ = Step::wait;
      asked_at_ = context.now;
    }
    if (step_ == Step::wait && session_.room() != nullptr) step_ = Step::inside;
    if (step_ == Step::inside) return update_in_room();
    if (step_ == Step::wait && !room_.server.notices.empty()) refused();
  }

  void observe(const Event& event) override { room_.key_tracker.observe(event); }

  void draw_over(Canvas& canvas) override {
    if (step_ == Step::inside && session_.room() != nullptr) draw_room_status(canvas, context, session_);
  }

  std::string cost_of_closing() const override {
    return step_ == Step::inside && session_.room() != nullptr ? cost_of_leaving(room_) : "";
  }

  void uncovered() override {
    if (step_ == Step::inside && !room_.solo) close();
  }

  void menu(Ui& ui) override {
    if (step_ == Step::refused) return show_refusal(ui);
    const auto waited_s = static_cast<int>((context.now - asked_at_) / std::chrono::seconds(1));
    const std::string clock = views::format_seconds(waited_s * ticks_per_second);
    if (age_s > 0.4F ? draw_waiting(ui, context, request_.waiting_title, clock) : take_back(ui)) close();
  }

 private:
  enum class Step { ask, wait, refused, inside };

  void refused() {
    refusal_ = room_.server.notices.back();
    cause_ = session_.refusal_cause();
    room_.server.notices.clear();
    context.services.log("failure " + refusal_);
    context.audio.play(audio::Effect::error);
    step_ = Step::refused;
  }

  void show_refusal(Ui& ui) {
    const bool locked = cause_ == pb::PASSWORD_NEEDED;
    const bool full = cause_ == pb::SEATS_TAKEN;
    const FailureChoice decision =
        draw_failure(ui, context,
                     {locked ? "Password" : "Could not enter", refusal_,
                      locked ? &request_.password : nullptr, full ? "Watch" : "Try again"});
    if (decision == FailureChoice::give_up) close();
    if (decision != FailureChoice::retry) return;
    if (full) request_.players = 0;
    step_ = Step::ask;
  }

  void update_in_room() {
    if (session_.room() == nullptr) return close();
    const pb::Configure& game = session_.room()->game();
    room_.game = {&wire::decode_mode(game.mode()), wire::decode(game.rules())};
    if (match_parent_ == nullptr) on_entered();
    send_handling();
    note_seat();
    const pb::Member* me = session_.me();
    note_in_tab({session_.room()->code(), request_.password, me != nullptr && me->teams().empty()});
    departures_.update(context, *session_.room());

    if (room_.solo && !started_ && session_.room()->members_size() > *request_.solo_bots) {
      started_ = true;
      session_.request([](pb::ClientMessage& message) { message.mutable_start(); });
    }
    if (std::exchange(matches_seen_, session_.matches_seen()) == session_.matches_seen()) return;
    if (session_.match() == nullptr) return;
    match_parent_->close_above();
    open_match(context, room_);
  }

  void on_entered() {
    context.services.log("room " + session_.room()->code());
    if (!room_.solo && context.settings.name == settings::Settings{}.name && !session_.room()->playing() &&
        !session_.room()->ranked())
      context.notify("Choose Profile to set your name.", Severity::info);
    match_parent_ = room_.solo ? this : &open_room(context, room_);
    if (request_.solo_bots > 0) room_.add_bots(*request_.solo_bots, context.settings.bot_skill);
  }

  void note_in_tab(TabState::Room room) {
    BrowserServices* const browser = context.services.browser();
    if (browser != nullptr && !room_.solo) browser->tab_state().room = std::move(room);
  }

  void note_seat() {
    const ServerEndpoint& endpoint = room_.server.endpoint;
    if (endpoint.embedded || endpoint.addresses.empty() || !session_.welcome().has_profile()) return;
    if (noted_seat_at_ && context.now < *noted_seat_at_ + std::chrono::seconds(10)) return;
    noted_seat_at_ = context.now;
    context.services.note_seat(endpoint.addresses.front());
  }

  /// Handling that was changed in the room counts from the next match. A slider is not sent as it moves.
  void send_handling() {
    const pb::Member* me = session_.me();
    if (handling_ == context.settings.handling || me == nullptr || session_.room()->ranked()) return;
    if (context.now < handling_sent_at_ + std::chrono::milliseconds(500)) return;
    handling_ = context.settings.handling;
    handling_sent_at_ = context.now;
    session_.set_seats(own_seats(context, room_, me->teams_size()));
  }

  session::Session& session_;
  EntryRequest request_;
  RoomContext room_;
  int matches_seen_;
  Step step_ = Step::ask;
  net::Time asked_at_{};
  std::string refusal_;
  pb::RefusalCause cause_ = pb::OTHER_CAUSE;
  Screen* match_parent_ = nullptr;  ///< Matches open above this one. This screen closes with it.
  bool started_ = false;
  tetris::Handling handling_ = context.settings.handling;
  net::Time handling_sent_at_{};
  std::optional<net::Time> noted_seat_at_;
  DepartureNotifier departures_;
};

EntryRequest create_request(ServerContext& server, const GameConfig& game, bool unlisted) {
  return {.send = [&server, game, unlisted](const session::Entry& entry) {
    server.session.create_room(*game.mode, game.rules, entry, unlisted);
  }};
}

}  // namespace

SoloGame usual_solo_game(const ScreenContext& context, const modes::Mode& mode) {
  const int seats = std::max(mode.usual_players, mode.min_players);
  return {{&mode, context.settings.rules}, 1, seats - 1};
}

void play_solo(ScreenContext& context, const SoloGame& solo) {
  connect_for_solo(context, [&context, solo](ServerContext& server) { play_solo(context, server, solo); });
}

void play_solo(ScreenContext& context, ServerContext& server, const SoloGame& solo) {
  EntryRequest request = create_request(server, solo.game, true);
  request.waiting_title = "Starting";
  request.players = solo.players;
  request.solo_bots = solo.bots;
  context.open<EnterRoomScreen>(server, std::move(request));
}

void create_room(ScreenContext& context, ServerContext& server, const GameConfig& game,
                 const std::string& password, bool unlisted) {
  EntryRequest request = create_request(server, game, unlisted);
  request.password = password;
  context.open<EnterRoomScreen>(server, std::move(request));
}

void join_room(ScreenContext& context, ServerContext& server, const std::string& code, int players) {
  const auto send = [&server, code](const session::Entry& entry) { server.session.join_room(code, entry); };
  EntryRequest request{.send = send, .players = players};
  BrowserServices* const browser = context.services.browser();
  if (const TabState::Room before = browser != nullptr ? browser->tab_state().room : TabState::Room{};
      before.code == code) {
    request.password = before.password;
    if (before.watching) request.players = 0;
  }
  context.open<EnterRoomScreen>(server, std::move(request));
}

void quick_play(ScreenContext& context, ServerContext& server, const modes::Mode& mode) {
  const auto send = [&server, &mode](const session::Entry& entry) { server.session.quick_play(mode, entry); };
  context.open<EnterRoomScreen>(server, EntryRequest{.send = send});
}

void queue_ranked(ScreenContext& context, ServerContext& server) {
  const auto send = [&server](const session::Entry& entry) { server.session.queue_ranked(entry); };
  context.open<EnterRoomScreen>(server, EntryRequest{"Looking for an opponent", send});
}

}  // namespace stackrun::screens
