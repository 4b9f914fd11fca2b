#include "client/screens/menus/records_screen.hpp"

#include <fmt/format.h>

#include "client/screens/match/replay_screen.hpp"
#include "client/screens/menus/record_tables.hpp"
#include "client/screens/page.hpp"
#include "common/wire/replay.hpp"

namespace stackrun::screens {
namespace {

constexpr std::array<std::string_view, 6> record_tab_names{"Your bests", "History", "Leaderboards",
                                                           "Ratings",    "Replays", "Saved"};
/// For each tab that the server fills.
constexpr std::array table_makers{bests_table, history_table, leaderboard_table, ratings_table,
                                  replays_table};
constexpr std::size_t max_rows = 500;

class RecordsScreen final : public Screen {
 public:
  RecordsScreen(ScreenContext& context, ServerContext& server, RecordsTab tab)
      : Screen(context, "records"), server_(server), tab_(static_cast<int>(tab)) {
    load();
  }

  void update() override {
    if (reply_ == nullptr || !reply_->has_value()) return;
    const PendingAnswer reply = std::exchange(reply_, nullptr);
    const pb::Answer& answer = **reply;
    failure_ = answer.failure();
    if (asked_.has_board_list() && answer.board_list().boards_size() > 0) {
      leaderboards_ = answer.board_list();
      return load();
    }
    RecordTable page = table_makers[tab_](asked_, answer);
    if (!table_.rows.empty()) menu_state.focus = fmt::format("Row {}", table_.rows.size());
    page.rows.insert(page.rows.begin(), table_.rows.begin(), table_.rows.end());
    table_ = std::move(page);
    context.services.log(fmt::format("table {}: {} rows", record_tab_names[tab_], table_.rows.size()));
  }

  void uncovered() override {
    if (is(RecordsTab::files)) load();
  }

  void menu(Ui& ui) override {
    const auto& addresses = server_.endpoint.addresses;
    Page page = draw_page(ui, context, "Records",
                          "on " + (addresses.empty() ? "this computer" : addresses.front().text()));
    if (page.back) close();
    if (tabs(ui, "Tabs", cut_top(page.body, 46, 12), record_tab_names, tab_)) load();
    Rect inside = section(ui.canvas(), page.body, "");
    Rect top = cut_top(inside);
    if (is(RecordsTab::leaderboards) && leaderboards_.boards_size() > 0 &&
        choice(ui, cut_left(top, 0.6F * top.width, wide_gap), "Leaderboard",
               leaderboard_title(leaderboards_.boards(leaderboard_index_)), leaderboard_index_,
               leaderboards_.boards_size())) {
      load();
    }
    BrowserServices* const browser = is(RecordsTab::files) ? context.services.browser() : nullptr;
    if (browser != nullptr && button(ui, cut_right(top, 200), "Open a file")) browser->open_replay();
    if (table_.summary.empty() && !is(RecordsTab::leaderboards) && browser == nullptr)
      inside = page.body.grown(-wide_gap);
    label(ui.canvas(), inset(top, padding), table_.summary, {.color = palette::gold});
    if (!table_.rows.empty()) return show_table(ui, inside);
    if (reply_ != nullptr) return spinner(ui.canvas(), inside.centre(), context.time_s);
    label(ui.canvas(), inside, failure_.empty() ? table_.if_empty : failure_, centred_note_style);
  }

 private:
  bool is(RecordsTab tab) const { return tab_ == static_cast<int>(tab); }

  void load() {
    table_ = {};
    failure_.clear();
    reply_.reset();
    menu_state.scrolls.clear();
    pb::Query query;
    switch (static_cast<RecordsTab>(tab_)) {
      case RecordsTab::bests:
      case RecordsTab::history: query.mutable_profile(); break;
      case RecordsTab::ratings: query.mutable_ratings(); break;
      // On the player's own machine every room is private.
      case RecordsTab::replays:
        query.mutable_replay_list()->set_own(server_.endpoint.embedded != nullptr);
        break;
      case RecordsTab::files: table_ = files_table(context.services.replay_folder()); return;
      case RecordsTab::leaderboards:
        query.mutable_board_list();
        if (leaderboards_.boards_size() > 0)
          query.mutable_leaderboard()->set_board_id(leaderboards_.boards(leaderboard_index_).id());
    }
    reply_ = server_.ask(asked_ = query);
  }

  template <class Text>
  void show_cells(Canvas& canvas, const Rect& line, const TextStyle& style, Text text_of) const {
    Rect cells = inset(line, padding);
    cut_right(cells, 20);
    const float width = cells.width;
    for (std::size_t index = 0; index < table_.columns.size(); ++index) {
      label(canvas, cut_left(cells, table_.columns[index].share * width - gap), text_of(index), style);
    }
  }

  void show_table(Ui& ui, Rect area) {
    Canvas& canvas = ui.canvas();
    show_cells(canvas, cut_top(area, 18), caption_style(),
               [&](std::size_t index) { return table_.columns[index].caption; });
    ui.list("rows", area, [&](Rect& rows) {
      for (std::size_t number = 0; number < table_.rows.size(); ++number) {
        const RecordTable::Row& each = table_.rows[number];
        const Rect line = cut_top(rows, row_height, 6);
        if (row(ui, fmt::format("Row {}", number), line).activated) watch(each);
        if (!line.overlaps(area)) continue;
        show_cells(canvas, line, {.size = 17, .color = palette::text},
                   [&](std::size_t index) { return each.cells[index]; });
        const Vec2 tip = line.at(1, 0.5F) - Vec2{padding, 0};
        if (each.replay_id != 0 || !each.file.empty()) {
          canvas.polygon(std::array{tip, tip + Vec2{-12, 7}, tip + Vec2{-12, -7}}, palette::accent);
        }
      }
      if (table_.more && table_.rows.size() < max_rows && button(ui, cut_top(rows), "More") &&
          reply_ == nullptr) {
        reply_ = server_.ask(asked_ = *table_.more);
      }
    });
  }

  void watch(const RecordTable::Row& chosen) {
    if (chosen.replay_id != 0)
      watch_from_server(context, server_, chosen.replay_id, static_cast<int>(chosen.seat));
    try {
      if (!chosen.file.empty()) watch_file(context, chosen.file);
    } catch (const wire::ReplayError& error) {
      context.notify(error.what());
    }
  }

  ServerContext& server_;
  int tab_;
  pb::Query asked_;
  PendingAnswer reply_;
  RecordTable table_;
  std::string failure_;
  pb::Answer::BoardList leaderboards_;
  int leaderboard_index_ = 0;
};

}  // namespace

void open_records(ScreenContext& context, ServerContext& server, RecordsTab tab) {
  context.open<RecordsScreen>(server, tab);
}

}  // namespace stackrun::screens
