#include "client/screens/room_screen.hpp"

#include <fmt/format.h>

#include "client/screens/chat.hpp"
#include "client/screens/emblems.hpp"
#include "client/screens/match_screen.hpp"
#include "client/screens/members.hpp"
#include "client/screens/page.hpp"
#include "client/screens/rehearsal.hpp"
#include "client/screens/settings_screen.hpp"

namespace stackrun::screens {
namespace {

/// The host's own change is shown this long at most, unless the server confirms it.
constexpr net::Time draft_patience = std::chrono::seconds(3);
/// A held arrow changes a rule faster than a server wants to hear of it.
constexpr net::Time configure_interval = std::chrono::milliseconds(150);

class RoomScreen final : public Screen {
 public:
  RoomScreen(Context& context, Stay& stay)
      : Screen(context, "room"), stay_(stay), session_(stay.session()), chat_watch_(session_.chat()) {
    if (const std::string line = invite(); !line.empty()) context.outside.log("invite " + line);
  }

  void update() override {
    if (chat_watch_.has_news()) {
      context.audio.play(audio::Effect::chat);
      context.outside.log(
          fmt::format("chat {}: {}", session_.chat().back().name(), session_.chat().back().text()));
    }
    const int members = room().members_size();
    if (const int before = std::exchange(members_, members); before != members) {
      context.audio.play(members > before ? audio::Effect::player_joined : audio::Effect::player_left);
      context.outside.log(fmt::format("members {}", members));
    }
    if (context.now >= sent_at_ + configure_interval) send_draft();
    if (draft_ && !unsent_ && (is_confirmed(*draft_) || context.now > sent_at_ + draft_patience))
      draft_.reset();
    if (std::exchange(logged_game_, stay_.game) != stay_.game) {
      context.outside.log(fmt::format("game {} {}", stay_.game.mode->name, stay_.game.rules.level));
    }
  }

  void draw(Canvas& canvas) override {
    Lineup lineup = lineup_of(stay_);
    lineup.setup.level = levels().chosen(stay_.game.rules.level);
    rehearsal_.keep_up(canvas, context, lineup.setup, lineup.own_seats);
  }

  void menu(Ui& ui) override {
    Page page = draw_page(ui, context, room().ranked() ? "Ranked duel" : "Room " + room().code(), privacy());
    if (page.back) leave_room(context, stay_);
    Rect bar = cut_bottom(page.body, tall_row, 14);
    const float width = page.body.width;
    show_players(ui, cut_left(page.body, 0.3F * width, 12));
    show_game(ui, cut_left(page.body, 0.39F * width, 12));
    Rect side = page.body;
    show_invite(ui, side);
    chat_box(ui, section(ui.canvas(), side, "CHAT"), session_, chat_draft_);
    if (button(ui, cut_left(bar, 130, wide_gap), "Settings")) open_settings(context);
    show_actions(ui, bar);
  }

 private:
  const pb::RoomState& room() const { return *session_.room(); }

  LevelShelf levels() const {
    LevelShelf shelf{.fetch = [this](const std::string& name) { return session_.level(name); }};
    for (const auto& level : room().levels()) shelf.choices.push_back({level.name(), level.title()});
    return shelf;
  }

  std::string privacy() const {
    if (room().has_password()) return room().unlisted() ? "unlisted, with a password" : "with a password";
    return room().unlisted() && !room().ranked() ? "unlisted" : "";
  }

  /// The server names the level where the host named none.
  bool is_confirmed(Game wanted) const {
    if (wanted.rules.level.empty()) wanted.rules.level = stay_.game.rules.level;
    return wanted == stay_.game;
  }

  void send_draft() {
    if (!std::exchange(unsent_, false)) return;
    session_.configure(*draft_->mode, draft_->rules);
    context.settings.remember_rule_set(draft_->rules);
    sent_at_ = context.now;
  }

  std::string invite() const {
    const Route& route = stay_.visit.route;
    if (route.addresses.empty() || room().ranked()) return {};
    return net::Invite{route.addresses[address_], room().code(), route.trust->fingerprint_for_invite()}
        .text();
  }

  void show_players(Ui& ui, const Rect& area) {
    const int seats = seats_taken(room());
    Rect inside =
        section(ui.canvas(), area, fmt::format("PLAYERS  {} / {}", seats, stay_.game.mode->max_players));
    const int free = stay_.game.mode->max_players - seats;
    const bool adds_bots = session_.is_host() && free > 0;
    Rect bots = adds_bots ? cut_bottom(inside, 2 * row_height + gap, 12) : Rect{};
    ui.list("members", inside, [&](Rect& rows) { list_members(ui, rows, context, stay_); });
    if (!adds_bots) return;
    edit_bot_skill(ui, bots, context.settings.bot_skill);
    if (button(ui, column(bots, 0, 2), "Add a bot")) stay_.add_bots(1, context.settings.bot_skill);
    if (button(ui, column(bots, 1, 2), "Fill seats")) stay_.add_bots(free, context.settings.bot_skill);
  }

  void show_game(Ui& ui, const Rect& area) {
    const Game before = draft_.value_or(stay_.game);
    Game game = before;
    const bool editable = session_.is_host() && !room().playing();
    ui.list("rules", section(ui.canvas(), area, "GAME"), [&](Rect& rows) {
      if (editable) {
        edit_mode(ui, rows, game, seats_taken(room()));
      } else {
        label(ui.canvas(), inset(cut_top(rows, 32, 4), padding), game.mode->title,
              bold_style(type_size::large, Align::left, color_of(*game.mode)));
      }
      Rect summary = inset(cut_top(rows, 44, 6), padding);
      paragraph(ui.canvas(), summary, game.mode->summary, note_style, 2);
      // The room's levels are those of its mode, which a draft may be ahead of.
      edit_rules(ui, rows, game, game.mode == stay_.game.mode ? levels() : LevelShelf{}, editable);
    });
    if (game == before) return;
    draft_ = game;
    unsent_ = true;
  }

  void show_invite(Ui& ui, Rect& side) {
    if (invite().empty()) return;
    const std::vector<net::Address>& addresses = stay_.visit.route.addresses;
    Rect inside = section(ui.canvas(), cut_top(side, 140, 12), "FRIENDS JOIN AT");
    const net::Address& address = addresses[address_];
    const std::string shown = address.port == net::default_port ? address.host : address.text();
    label(ui.canvas(), cut_top(inside, 30, 10), shown,
          bold_style(shown.size() > 22 ? 15 : 24, Align::left, palette::gold));
    const int columns = addresses.size() > 1 ? 2 : 1;
    if (button(ui, column(inside, 0, columns), "Copy invite", palette::gold)) {
      context.outside.set_clipboard(invite());
      context.notify("The invite is copied. Friends paste it into Join.", Tone::news);
    }
    if (columns > 1 && button(ui, column(inside, 1, 2), "Other address"))
      address_ = (address_ + 1) % addresses.size();
  }

  void show_actions(Ui& ui, Rect bar) {
    const pb::Member* me = session_.me();
    const Rect main = cut_right(bar, 230, 12);
    if (session_.is_host() && !room().playing() && button(ui, cut_right(bar, 150, wide_gap), "Start now")) {
      send_draft();
      session_.request([](pb::ClientMessage& message) { message.mutable_start(); });
    }
    label(ui.canvas(), bar, room().playing() ? "A match is being played." : room().waiting_for(),
          {.color = palette::text, .align = Align::right, .shadow = true});
    if (room().playing() && session_.match() != nullptr) {
      if (main_button(ui, main, "Watch")) open_match(context, stay_);
    } else if (me == nullptr || me->teams().empty()) {
      if (main_button(ui, main, "Take a seat")) session_.set_seats(seats_for(context, 1));
    } else if (main_button(ui, main, me->ready() ? "Not ready" : "Ready",
                           me->ready() ? palette::muted : palette::good)) {
      send_draft();
      session_.set_ready(!me->ready());
    }
  }

  Stay& stay_;
  session::Session& session_;
  ChatWatch chat_watch_;
  Rehearsal rehearsal_;
  std::string chat_draft_;
  int members_ = 0;
  std::size_t address_ = 0;
  std::optional<Game> draft_;
  bool unsent_ = false;
  net::Time sent_at_{};
  Game logged_game_;
};

}  // namespace

Screen& open_room(Context& context, Stay& stay) { return context.open<RoomScreen>(stay); }

}  // namespace stackrun::screens
