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
    const bool in_browser = context.services.browser() != nullptr;
    Page page = draw_page(ui, context, "Records",
                          !addresses.empty() ? "on " + addresses.front().text()
                          : in_browser       ? "in this browser"
                                             : "on this computer");
    if (page.back) close();
    if (page_tabs(ui, page, record_tab_names, tab_)) load();
    Rect inside = section(ui.canvas(), page.body, "");
    Rect top = cut_top(inside);
    const bool has_boards = is(RecordsTab::leaderboards) && leaderboards_.boards_size() > 0;
    const bool stacked = has_boards && context.narrow();
    if (has_boards &&
        choice(ui,
               stacked ? std::exchange(top, cut_top(inside, 24)) : cut_left(top, 0.6F * top.width, wide_gap),
               "Leaderboard", leaderboard_title(leaderboards_.boards(leaderboard_index_)), leaderboard_index_,
               leaderboards_.boards_size())) {
      load();
    }
    BrowserServices* const browser = is(RecordsTab::files) ? context.services.browser() : nullptr;
    if (browser != nullptr && button(ui, cut_right(top, 200), "Open a file")) browser->open_replay();
    if (table_.summary.empty() && !is(RecordsTab::leaderboards) && browser == nullptr)
      inside = page.body.grown(-wide_gap);
    // The summary of the saved files is their folder, which a browser's player cannot reach.
    if (browser == nullptr) fitted_label(ui, inset(top, padding), table_.summary, {.color = palette::gold});
    if (!table_.rows.empty()) return show_table(ui, inside);
    if (reply_ != nullptr) return spinner(ui.canvas(), inside.centre(), context.time_s);
    const std::string_view note = failure_.empty() ? std::string_view(table_.if_empty) : failure_;
    if (context.narrow()) return paragraph(ui.canvas(), inside, note, centred_note_style);
    label(ui.canvas(), inside, note, centred_note_style);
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

  /// Half of the cells on each of two lines. A narrow column's number gets its caption, which no heading
  /// shows.
  void show_two_lines(Ui& ui, const Rect& area, const RecordTable::Row& shown) const {
    std::array<std::string, 2> lines;
    for (std::size_t index = 0; index < table_.columns.size(); ++index) {
      if (shown.cells[index].empty()) continue;
      std::string& line = lines[index < (table_.columns.size() + 1) / 2 ? 0 : 1];
      const bool captioned = &line == &lines[1] && table_.columns[index].share < 0.12F;
      if (!line.empty()) line += "  ·  ";
      line += captioned ? fmt::format("{} {}", table_.columns[index].caption, shown.cells[index])
                        : shown.cells[index];
    }
    Rect inside = inset(area, padding);
    cut_right(inside, 12);
    fitted_label(ui, inside.moved({0, -10}), lines[0]);
    fitted_label(ui, inside.moved({0, 12}), lines[1], note_style);
  }

  void show_table(Ui& ui, Rect area) {
    Canvas& canvas = ui.canvas();
    const bool compact = context.compact();
    if (!compact)
      show_cells(canvas, cut_top(area, 18), caption_style(),
                 [&](std::size_t index) { return table_.columns[index].caption; });
    ui.list("rows", area, [&](Rect& rows) {
      for (std::size_t number = 0; number < table_.rows.size(); ++number) {
        const RecordTable::Row& each = table_.rows[number];
        const Rect line = cut_top(rows, compact ? 52 : row_height, 6);
        if (row(ui, fmt::format("Row {}", number), line).activated) watch(each);
        if (!line.overlaps(area)) continue;
        compact ? show_two_lines(ui, line, each)
                : show_cells(canvas, line, {.size = 17, .color = palette::text},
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
