#include "client/screens/menus/lobby_screen.hpp"

#include <fmt/format.h>

#include "client/screens/menus/create_screen.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/menus/profile_dialog.hpp"
#include "client/screens/menus/records_screen.hpp"
#include "client/screens/page.hpp"
#include "client/screens/shared/mode_icons.hpp"
#include "client/widgets/text_field.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

constexpr net::Time refresh_interval = std::chrono::seconds(2);
/// A held arrow key turns pages faster than the server accepts requests.
constexpr net::Time min_request_interval = std::chrono::milliseconds(200);
constexpr int rooms_per_page = 20;
/// Five rows in a panel.
constexpr float compact_side_height = 5 * row_height + 4 * gap + 2 * wide_gap;

class LobbyScreen final : public Screen {
 public:
  LobbyScreen(ScreenContext& context, ServerContext& server) : Screen(context, "lobby"), server_(server) {}

  void update() override {
    if (!is_top() || server_.session.room() != nullptr || context.now < refresh_at_) return;
    refresh_at_ = context.now + refresh_interval;
    asked_at_ = context.now;
    server_.session.request([&](pb::ClientMessage& message) {
      pb::ListRooms& request = *message.mutable_list_rooms();
      if (filter_ > 0) request.set_mode(std::string(modes::all_modes()[filter_ - 1]->name));
      request.set_skip(page_ * rooms_per_page);
      request.set_count(rooms_per_page);
    });
  }

  void uncovered() override { refresh_at_ = {}; }

  void menu(Ui& ui) override {
    const auto& addresses = server_.endpoint.addresses;
    Page page =
        draw_page(ui, context, "Rooms",
                  fmt::format("on {}, as {}", addresses.empty() ? "this server" : addresses.front().text(),
                              server_.session.welcome().name()));
    if (page.back) close();
    const std::optional<pb::RoomList>& list = server_.session.room_list();
    if (!list) return spinner(ui.canvas(), page.body.centre(), context.time_s);
    const Rect side = context.narrow()    ? cut_top(page.body, compact_side_height)
                      : context.compact() ? cut_right(page.body, 300)
                                          : cut_right(page.body, 380, wide_gap);
    show_rooms(ui, section(ui.canvas(), page.body, "OPEN ROOMS"), *list);
    show_ways_in(ui, side);
    if (button(ui, header_button(page), "Profile")) open_profile(context, server_);
    // Somebody who came by a friend's address wants the one room that is there.
    if (list->rooms_size() == 1) ui.prefer("Room " + list->rooms(0).code());
  }

 private:
  void show_ways_in(Ui& ui, Rect side) {
    const bool compact = context.compact();
    Rect quick = pane(ui, compact ? side : cut_top(side, 212, 12), "PLAY");
    edit_mode(ui, quick, game_);
    const Rect line = cut_top(quick, compact ? row_height : tall_row);
    if (main_button(ui, compact ? column(line, 0, 2) : line, "Quick play"))
      quick_play(context, server_, *game_.mode);
    if (button(ui, compact ? column(line, 1, 2) : cut_top(quick), "New room"))
      open_create(context, server_, *game_.mode);
    Rect more = compact ? quick : section(ui.canvas(), side, "MORE");
    if (text_field(ui, cut_top(more), {"Room code", "then Enter", 10}, code_) && !code_.empty()) {
      join_room(context, server_, code_);
    }
    if (button(ui, cut_top(more), "Ranked duel", palette::gold)) queue_ranked(context, server_);
    if (button(ui, cut_top(more), "Records and replays"))
      open_records(context, server_, RecordsTab::leaderboards);
  }

  void edit_filter(Ui& ui, Rect& rows, const pb::RoomList& list) {
    if (list.total() <= rooms_per_page && filter_ == 0 && page_ == 0) return;
    const Rect line = cut_top(rows);
    const Rect mode_area = context.compact() ? line : column(line, 0, 2);
    const Rect page_area = context.compact() ? cut_top(rows) : column(line, 1, 2);
    const auto all = modes::all_modes();
    const std::pair before(filter_, page_);
    if (choice(ui, mode_area, "Show", filter_ == 0 ? "all modes" : all[filter_ - 1]->title, filter_,
               static_cast<int>(all.size()) + 1))
      page_ = 0;
    const int pages = std::clamp<int>((list.total() + rooms_per_page - 1) / rooms_per_page, 1, 100'000);
    page_ = std::min(page_, pages - 1);
    choice(ui, page_area, "Page", fmt::format("{} of {}", page_ + 1, pages), page_, pages);
    if (before != std::pair(filter_, page_)) refresh_at_ = asked_at_ + min_request_interval;
  }

  void show_rooms(Ui& ui, Rect area, const pb::RoomList& list) {
    if (!context.compact()) edit_filter(ui, area, list);
    if (list.rooms().empty())
      fitted_label(ui, area, "No rooms yet. Quick play opens one.", centred_note_style);
    ui.list("rooms", area, [&](Rect& rows) {
      if (context.compact()) edit_filter(ui, rows, list);
      for (const pb::RoomSummary& room : list.rooms()) {
        Rect line = cut_top(rows, 56);
        const Rect watch = cut_right(line, context.compact() ? 76 : 92);
        if (room_row(ui, line, room)) join_room(context, server_, room.code());
        if (row(ui, "Watch " + room.code(), watch).activated) join_room(context, server_, room.code(), 0);
        label(ui.canvas(), watch, "Watch", bold_style(type_size::body, Align::centre));
      }
    });
  }

  static bool room_row(Ui& ui, const Rect& area, const pb::RoomSummary& room) {
    Canvas& canvas = ui.canvas();
    const modes::Mode* mode = modes::find_mode(room.mode());
    const Interaction interaction =
        row(ui, "Room " + room.code(), area, mode != nullptr ? color_of(*mode) : palette::accent);
    Rect inside = inset(area, padding);
    const bool compact = ui.pass().compact;
    if (!compact) {
      const Rect icon = cut_left(inside, 44, padding);
      if (mode != nullptr) draw_block_icon(canvas, icon.centre(), 11, icon_of(*mode));
    }
    // In a compact row the seats end the upper line, and the badges the lower.
    Rect upper = inside.moved({0, -10});
    Rect lower = inside.moved({0, 13});
    label(canvas, cut_right(compact ? upper : inside, 84),
          fmt::format("{} / {}", room.seats_taken(), room.max_seats()),
          bold_style(type_size::body, Align::right));
    Rect& badges = compact ? lower : inside;
    if (room.playing()) badge(canvas, badges, "IN PLAY", palette::good);
    if (room.quick_play()) badge(canvas, badges, "QUICK PLAY", palette::accent);
    if (room.has_password()) badge(canvas, badges, "PASSWORD", palette::gold);
    if (!compact) upper.width = lower.width = inside.width;
    label(canvas, upper, mode_title(room.mode()), bold_style(20));
    label(canvas, lower, room.host().empty() ? room.code() : fmt::format("{} · {}", room.host(), room.code()),
          note_style);
    return interaction.activated;
  }

  ServerContext& server_;
  GameConfig game_{&modes::versus};
  std::string code_;
  int filter_ = 0;  ///< One more than a mode's index, or 0 for all.
  int page_ = 0;
  net::Time asked_at_{};
  net::Time refresh_at_{};
};

}  // namespace

void open_lobby(ScreenContext& context, ServerContext& server) { context.open<LobbyScreen>(server); }

}  // namespace stackrun::screens
