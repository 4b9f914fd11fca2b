#include "client/screens/menus/room_screen.hpp"

#include <fmt/format.h>

#include "client/platform/utf8.hpp"
#include "client/screens/action_bar.hpp"
#include "client/screens/match/match_screen.hpp"
#include "client/screens/menus/invite_panel.hpp"
#include "client/screens/menus/members.hpp"
#include "client/screens/menus/profile_dialog.hpp"
#include "client/screens/menus/sprite_preloader.hpp"
#include "client/screens/page.hpp"
#include "client/screens/settings/settings_screen.hpp"
#include "client/screens/shared/chat.hpp"
#include "client/screens/shared/mode_icons.hpp"

namespace stackrun::screens {
namespace {

/// The host's own change is shown this long at most, unless the server confirms it.
constexpr net::Time draft_timeout = std::chrono::seconds(3);
/// Rate limit: a held arrow key changes a rule faster than the server accepts requests.
constexpr net::Time configure_interval = std::chrono::milliseconds(150);

class RoomScreen final : public Screen {
 public:
  RoomScreen(ScreenContext& context, RoomContext& room)
      : Screen(context, "room"),
        room_(room),
        session_(room.session()),
        new_chat_(session_.chat()),
        invite_(context, room.server) {}

  void update() override {
    if (new_chat_.has_new_message()) {
      unread_chat_ = true;
      context.audio.play(audio::Effect::chat);
      context.services.log(
          fmt::format("chat {}: {}", session_.chat().back().name(), session_.chat().back().text()));
    }
    const int members = room().members_size();
    if (const int before = std::exchange(members_, members); before != members) {
      context.audio.play(members > before ? audio::Effect::player_joined : audio::Effect::player_left);
      context.services.log(fmt::format("members {}", members));
    }
    if (context.now >= sent_at_ + configure_interval) send_draft();
    if (draft_ && !unsent_ && (is_confirmed(*draft_) || context.now > sent_at_ + draft_timeout))
      draft_.reset();
    if (std::exchange(logged_game_, room_.game) != room_.game) {
      context.services.log(fmt::format("game {} {}", room_.game.mode->name, room_.game.rules.level));
    }
  }

  void draw(Canvas& canvas) override {
    PlannedMatch planned = planned_match(room_);
    planned.setup.level = levels().chosen(room_.game.rules.level);
    preloader_.update(canvas, context, planned.setup, planned.own_seats);
  }

  void menu(Ui& ui) override {
    Page page = draw_page(ui, context, room().ranked() ? "Ranked duel" : "Room " + room().code(), privacy());
    if (page.back) leave_room(context, room_);
    const Rect profile = header_button(page);
    ActionBar bar(context, page.body, 1 + (may_start() ? 1 : 0) + (may_hold_start() ? 1 : 0));
    context.compact() ? show_one_pane(ui, page) : show_all_panes(ui, page.body);
    show_actions(ui, bar);
    if (button(ui, profile, "Profile")) open_profile(context, room_.server);
  }

 private:
  enum class Pane { players, game, chat, invite };

  void show_all_panes(Ui& ui, Rect body) {
    const float width = body.width;
    show_players(ui, cut_left(body, 0.3F * width, 12));
    show_game(ui, cut_left(body, 0.39F * width, 12));
    invite_.show(ui, body);
    show_chat(ui, body);
  }

  void show_one_pane(Ui& ui, Page& page) {
    const std::array<std::string_view, 4> names{"Players", "Game", unread_chat_ ? "Chat •" : "Chat",
                                                "Invite"};
    page_tabs(ui, page, std::span(names).first(room().ranked() ? 3 : 4), pane_);
    switch (static_cast<Pane>(pane_)) {
      case Pane::players: return show_players(ui, page.body);
      case Pane::game: return show_game(ui, page.body);
      case Pane::chat: return show_chat(ui, page.body);
      case Pane::invite: return ui.list("invite", page.body, [&](Rect& rows) { invite_.show(ui, rows); });
    }
  }

  void show_chat(Ui& ui, const Rect& area) {
    unread_chat_ = false;
    chat_box(ui, pane(ui, area, "CHAT"), session_, chat_draft_);
  }

  const pb::RoomState& room() const { return *session_.room(); }

  LevelChoices levels() const {
    LevelChoices offered{.fetch = [this](const std::string& name) { return session_.level(name); }};
    for (const auto& level : room().levels()) offered.choices.push_back({level.name(), level.title()});
    return offered;
  }

  std::string privacy() const {
    if (room().has_password()) return room().unlisted() ? "unlisted, with a password" : "with a password";
    return room().unlisted() && !room().ranked() ? "unlisted" : "";
  }

  /// The server names the level where the host named none.
  bool is_confirmed(GameConfig wanted) const {
    if (wanted.rules.level.empty()) wanted.rules.level = room_.game.rules.level;
    return wanted == room_.game;
  }

  void send_draft() {
    if (!std::exchange(unsent_, false)) return;
    session_.configure(*draft_->mode, draft_->rules);
    context.room_rules = settings::rule_set_of(draft_->rules);
    sent_at_ = context.now;
  }

  void show_players(Ui& ui, const Rect& area) {
    const int seats = seats_taken(room());
    // The game's own pane is out of sight in a compact window.
    const std::string subject = context.compact() ? platform::to_upper(room_.game.mode->title) : "PLAYERS";
    Rect inside =
        section(ui.canvas(), area, fmt::format("{}  {} / {}", subject, seats, room_.game.mode->max_players));
    const int free = room_.game.mode->max_players - seats;
    const bool adds_bots = session_.is_host() && free > 0;
    Rect bots = adds_bots ? cut_bottom(inside, 2 * row_height + gap, 12) : Rect{};
    ui.list("members", inside, [&](Rect& rows) { list_members(ui, rows, context, room_); });
    if (!adds_bots) return;
    edit_bot_skill(ui, bots, context.settings.bot_skill);
    if (button(ui, column(bots, 0, 2), "Add a bot")) room_.add_bots(1, context.settings.bot_skill);
    if (button(ui, column(bots, 1, 2), "Fill seats")) room_.add_bots(free, context.settings.bot_skill);
  }

  void show_game(Ui& ui, const Rect& area) {
    const GameConfig before = draft_.value_or(room_.game);
    GameConfig game = before;
    const bool editable = session_.is_host() && !room().playing();
    ui.list("rules", pane(ui, area, "GAME"), [&](Rect& rows) {
      if (editable) {
        edit_mode(ui, rows, game, seats_taken(room()));
      } else {
        label(ui.canvas(), inset(cut_top(rows, 32, 4), padding), game.mode->title,
              bold_style(type_size::large, Align::left, color_of(*game.mode)));
      }
      show_summary(ui, rows, *game.mode);
      // The room's levels are those of its mode, which a draft may be ahead of.
      edit_rules(ui, rows, game, game.mode == room_.game.mode ? levels() : LevelChoices{}, editable);
    });
    if (game == before) return;
    draft_ = game;
    unsent_ = true;
  }

  bool may_start() const { return session_.is_host() && !room().playing(); }

  /// A host with a seat holds the start by not being ready.
  bool may_hold_start() const {
    const bool watches = session_.me() != nullptr && session_.me()->teams().empty();
    return may_start() && !room().quick_play() && (watches || room().start_held());
  }

  void show_actions(Ui& ui, ActionBar& bar) {
    const pb::Member* me = session_.me();
    const Rect main = bar.main(230);
    if (button(ui, bar.far(130, wide_gap), "Settings")) open_settings(context);
    if (may_start() && button(ui, bar.next(150, wide_gap), "Start now")) {
      send_draft();
      session_.request([](pb::ClientMessage& message) { message.mutable_start(); });
    }
    if (may_hold_start() &&
        button(ui, bar.next(150, wide_gap), room().start_held() ? "Allow start" : "Hold start")) {
      session_.request([&](pb::ClientMessage& message) { message.set_hold_start(!room().start_held()); });
    }
    bar.status(ui.canvas(), room().playing() ? "A match is being played." : room().waiting_for(),
               {.color = palette::text, .align = Align::right, .shadow = true});
    if (room().playing() && session_.match() != nullptr) {
      if (main_button(ui, main, "Watch")) open_match(context, room_);
    } else if (me == nullptr || me->teams().empty()) {
      if (main_button(ui, main, "Take a seat")) session_.set_seats(seats_for(context, 1));
    } else if (main_button(ui, main, me->ready() ? "Not ready" : "Ready",
                           me->ready() ? palette::muted : palette::good)) {
      send_draft();
      session_.set_ready(!me->ready());
    }
  }

  RoomContext& room_;
  session::Session& session_;
  NewChatDetector new_chat_;
  InvitePanel invite_;
  SpritePreloader preloader_;
  std::string chat_draft_;
  bool unread_chat_ = false;
  int pane_ = 0;  ///< The one that a compact window shows.
  int members_ = 0;
  std::optional<GameConfig> draft_;
  bool unsent_ = false;
  net::Time sent_at_{};
  GameConfig logged_game_;
};

}  // namespace

Screen& open_room(ScreenContext& context, RoomContext& room) { return context.open<RoomScreen>(room); }

}  // namespace stackrun::screens
