#include "client/screens/match/results_screen.hpp"

#include <fmt/format.h>

#include "client/games/game_traits.hpp"
#include "client/screens/action_bar.hpp"
#include "client/screens/match/outcome.hpp"
#include "client/screens/match/replay_screen.hpp"
#include "client/screens/page.hpp"
#include "client/screens/shared/chat.hpp"
#include "client/screens/shared/mode_icons.hpp"

namespace stackrun::screens {
namespace {

constexpr std::ptrdiff_t most_lines = 6;
constexpr std::size_t most_tall_rows = 4;
constexpr std::array<std::string_view, 3> result_panes{"Result", "Statistics", "Chart"};
constexpr float ignore_keys_s = 0.7F;

class ResultsScreen final : public Screen {
 public:
  ResultsScreen(ScreenContext& context, RoomContext& room, const Chart& chart)
      : Screen(context, "results"),
        room_(room),
        session_(room.session()),
        chart_(chart),
        outcome_(session_.match()->confirmed(), *session_.match()->results(), session_.match()->own_seats()),
        new_chat_(session_.chat()) {
    if (!outcome_.order.empty())
      chosen_ = (outcome_.own_seats.empty() ? outcome_.order : outcome_.own_seats).front();
    context.services.log("winners " + outcome_.names(outcome_.winners(false), ", "));
    for (const int seat : outcome_.order) {
      const pb::Results::Row& row = outcome_.results.rows(seat);
      context.services.log(
          fmt::format("place {}, score {}: {}", row.place(), row.score(), outcome_.names({seat}, "")));
    }
    if (outcome_.is_series() && outcome_.results.series_over())
      context.services.log("series " + outcome_.series_score());
  }

  void update() override {
    if (new_chat_.has_new_message()) has_new_chat_ = true;
    if (!session_.receipt() || std::exchange(logged_receipt_, true)) return;
    context.services.log("receipt " + outcome_.receipt_line(session_.receipt(), room_.solo).text);
  }

  bool handle(const Event& event) override {
    // A thumb that is still playing lands where the buttons now are.
    if (event.type == EventType::touch_down) return age_s < ignore_keys_s;
    if (event.type != EventType::key_down) return false;
    const settings::Bindings& bindings = context.settings.bindings;
    const std::optional<Action> action = bindings.find(0, Group::match, event.key);
    if (action == (room_.solo ? Action::restart : Action::chat)) {
      room_.solo ? room_.restart() : open_chat(context, session_);
      return true;
    }
    // Somebody who is still hammering on hard drop or jump must not skip their results.
    const bool plays =
        bindings.find(0, Group::tetris, event.key) || bindings.find(0, Group::platformer, event.key);
    const bool shared = event.pad != 0 || outcome_.own_seats.size() > 1;
    if (shared && age_s < ignore_keys_s) return true;
    return plays && event.pad == 0 && event.key != "Enter" &&
           bindings.find(0, Group::menu, event.key) == Action::confirm;
  }

  void menu(Ui& ui) override {
    const modes::Setup& setup = match().setup;
    Page page =
        draw_page(ui, context, outcome_.headline(),
                  fmt::format("{}{}{}", setup.mode->title, setup.level ? " · " + setup.level->title : "",
                              outcome_.is_series() ? fmt::format(" · round {}", setup.round + 1) : ""));
    if (page.back) room_.solo || session_.room()->ranked() ? room_.leave() : close();
    if (outcome_.order.empty()) return;
    ActionBar bar(context, page.body, room_.solo && session_.room()->levels_size() <= 1 ? 2 : 3);
    if (context.compact()) {
      page_tabs(ui, page, result_panes, pane_);
      if (pane_ == 0) show_result(ui, page.body);
      if (pane_ == 1) show_statistics(ui, page.body);
      if (pane_ == 2) show_chart(ui.canvas(), page.body);
    } else {
      show_result(ui, cut_left(page.body, 0.36F * page.body.width, 12));
      show_statistics(ui, page.body);
      show_chart(ui.canvas(), page.body);
    }
    show_actions(ui, bar);
    if (!room_.solo && !context.compact()) show_chat(ui, page);
  }

 private:
  void show_result(Ui& ui, const Rect& area) {
    outcome_.order.size() == 1 ? show_score(ui.canvas(), area) : show_standings(ui, area);
  }

  void show_chart(Canvas& canvas, const Rect& area) const {
    const modes::Setup& setup = match().setup;
    Rect plot = section(canvas, area, "");
    label(canvas, cut_top(plot, 16, 18), games::traits_of(*setup.mode).chart_label(*setup.mode), note_style);
    chart_.draw(canvas, plot, setup,
                std::span(outcome_.order).first(std::min(most_lines, std::ssize(outcome_.order))), chosen_);
  }

  const wire::Replica& match() const { return outcome_.match; }

  std::string score_of(int seat) const {
    return views::format_score(match().setup.mode->metric, match().standings[seat]);
  }

  std::string_view score_caption() const {
    const modes::Mode& mode = *match().setup.mode;
    switch (mode.metric) {
      case modes::Metric::points: return games::traits_of(mode).points_caption;
      case modes::Metric::time_ticks: return "TIME";
      case modes::Metric::attack_lines: return "LINES SENT";
    }
    return {};
  }

  void show_score(Canvas& canvas, const Rect& area) const {
    views::draw_panel(canvas, area);
    const modes::Mode& mode = *match().setup.mode;
    const bool best = session_.receipt() && session_.receipt()->new_bests_size() > 0;
    const Color color = best ? palette::gold : color_of(mode);
    canvas.glow(area.at(0.5F, 0.5F), 0.5F * area.width, color.alpha(0.16F).additive());
    if (area.height > 330) draw_block_icon(canvas, area.at(0.5F, 0.25F), 28, icon_of(mode));
    canvas.text(score_caption(), area.centre() - Vec2{0, 28}, caption_style(Align::centre));
    label(canvas, centred(area, {area.width - 24, 80}).moved({0, 24}), score_of(0),
          bold_style(72, Align::centre));
    if (!best) return;
    canvas.text("PERSONAL BEST", area.centre() + Vec2{0, 90},
                bold_style(type_size::large, Align::centre, color));
    const pb::Receipt::NewBest& record = session_.receipt()->new_bests(0);
    if (!record.has_previous()) return;
    canvas.text("was " + views::format_score(mode.metric, {.score = record.previous()}),
                area.centre() + Vec2{0, 122}, centred_note_style);
  }

  void show_crown(Canvas& canvas, const Rect& area) const {
    const std::vector<int> seats = outcome_.winners(outcome_.is_series());
    if (seats.empty() || seats.size() == outcome_.order.size() || area.height < 140) return;
    canvas.glow(area.centre(), 0.5F * area.height, palette::gold.alpha(0.14F).additive());
    draw_block_icon(canvas, area.centre() - Vec2{0, 20}, 22, "O O O/OOOOO/LLLLL");
    label(canvas, area.moved({0, 44}), outcome_.names(seats, " and "),
          bold_style(type_size::large, Align::centre, palette::gold));
  }

  void show_standings(Ui& ui, const Rect& area) {
    Canvas& canvas = ui.canvas();
    Rect inside = section(canvas, area, "STANDINGS");
    Rect captions = inset({inside.x, inside.y - 28, inside.width, 16}, padding);
    const bool cup = match().setup.mode->format == modes::Format::cup;
    if (outcome_.is_series())
      label(canvas, cut_right(captions, 56), cup ? "CUP" : "WINS", caption_style(Align::right));
    label(canvas, captions, score_caption(), caption_style(Align::right));
    if (outcome_.order.size() <= most_tall_rows)
      show_crown(canvas, cut_bottom(inside, std::max(0.0F, inside.height - 66 * outcome_.order.size()), 0));
    ui.list("standings", inside, [&](Rect& rows) {
      for (const int seat : outcome_.order) {
        const Rect line = cut_top(rows, outcome_.order.size() <= most_tall_rows ? 60 : 44, 6);
        const Color color = views::team_color(match().setup.seats[seat].team);
        if (row(ui, fmt::format("Seat {}", seat), line, color).focused) chosen_ = seat;
        if (seat == chosen_) canvas.outline(line, views::control_radius, 2, color);
        Rect cells = inset(line, padding);
        const int place = match().standings[seat].place;
        label(canvas, cut_left(cells, 62), views::format_place(place),
              bold_style(22, Align::left, views::place_color(place)));
        if (outcome_.is_series()) {
          label(canvas, cut_right(cells, 56), std::to_string(outcome_.series_points(seat)),
                bold_style(22, Align::right, palette::gold));
        }
        cut_right(cells, label(canvas, cells, score_of(seat), bold_style(type_size::body, Align::right)));
        label(canvas, cells, match().setup.seats[seat].name,
              bold_style(20, Align::left, color.lighter(0.4F)));
      }
    });
  }

  void show_statistics(Ui& ui, Rect& area) const {
    Canvas& canvas = ui.canvas();
    const modes::Setup& setup = match().setup;
    const auto statistics = games::traits_of(*setup.mode)
                                .statistics(setup, match().worlds[setup.mode->world_of(chosen_)], chosen_);
    const int statistics_across = context.narrow() ? 3 : 5;
    const int lines = (static_cast<int>(statistics.size()) + statistics_across - 1) / statistics_across;
    Rect inside = section(canvas, cut_top(area, 56 + 62 * lines, 12), "");
    label(canvas, cut_top(inside, 22, 10), setup.seats[chosen_].name, bold_style(20));
    for (int index = 0; index < std::ssize(statistics); ++index) {
      Rect cell = column(inside, index % statistics_across, statistics_across)
                      .moved({0, 62 * (index / statistics_across)});
      fitted_label(ui, cut_top(cell, 20, 0), statistics[index].label, note_style);
      fitted_label(ui, cut_top(cell, 32), statistics[index].value, bold_style(26));
    }
  }

  /// The latest message since the match ended, and a button to reply.
  void show_chat(Ui& ui, Page& page) {
    if (button(ui, header_button(page), "Chat")) open_chat(context, session_);
    if (has_new_chat_) draw_chat_line(ui.canvas(), page.header, session_.chat());
  }

  /// The same in a compact window, where a dot stands for the message.
  void offer_chat(Ui& ui, const Rect& area) {
    if (button(ui, area, "Chat")) {
      has_new_chat_ = false;
      open_chat(context, session_);
    }
    if (has_new_chat_) ui.canvas().circle(area.at(1, 0.5F) - Vec2{padding, 0}, 4, palette::gold);
  }

  void show_actions(Ui& ui, ActionBar& bar) {
    const Rect main = bar.main(210);
    if (!room_.solo && context.compact()) offer_chat(ui, bar.next(0));
    const pb::RoomState& room = *session_.room();
    MatchOutcome::Line status = outcome_.receipt_line(session_.receipt(), room_.solo);
    if (room.playing() && !outcome_.results.series_over()) {
      constexpr std::string_view soon = "The next round is about to start…";
      if (context.compact()) return bar.status(ui.canvas(), soon, bold_style(20));
      label(ui.canvas(), {0, main.y, main.right(), main.height}, soon, bold_style(20, Align::right));
    } else {
      offer_next_match(ui, main, bar);
      const std::uint64_t replay_id = session_.receipt() ? session_.receipt()->replay_id() : 0;
      if (replay_id != 0 && button(ui, bar.next(160), "Watch replay")) {
        watch_from_server(context, room_.server, replay_id, chosen_);
      }
      const auto waits = [](const pb::Member& each) { return each.ready() && !each.bot(); };
      if (!room_.solo && !room.ranked() && std::ranges::any_of(room.members(), waits))
        status = {room.waiting_for(), palette::text};
    }
    bar.status(ui.canvas(), status.text, {.color = status.color, .shadow = true});
  }

  void offer_next_match(Ui& ui, const Rect& main, ActionBar& bar) {
    const pb::RoomState& room = *session_.room();
    if (room_.solo) {
      if (main_button(ui, main, "Play again", palette::good)) room_.restart();
      if (room.levels_size() > 1 && button(ui, bar.next(160), "Next level")) room_.play_next_level();
      if (button(ui, bar.next(160), "Quit")) room_.leave();
    } else if (room.ranked()) {
      if (main_button(ui, main, "Leave")) room_.leave();
    } else if (outcome_.own_seats.empty()) {
      if (main_button(ui, main, "Back to the room")) close();
    } else if (session_.me() != nullptr && session_.me()->teams().empty()) {
      if (main_button(ui, main, "Take a seat")) session_.set_seats(seats_for(context, 1));
      if (button(ui, bar.next(190), "Back to the room")) close();
    } else {
      const bool ready = session_.me() != nullptr && session_.me()->ready();
      // The host may have changed the mode meanwhile.
      const std::string again = room_.game.mode == outcome_.match.setup.mode
                                    ? "Rematch"
                                    : fmt::format("Play {}", room_.game.mode->title);
      if (main_button(ui, main, ready ? "Not ready" : again, ready ? palette::muted : palette::good)) {
        session_.set_ready(!ready);
      }
      if (button(ui, bar.next(190), "Back to the room")) close();
    }
  }

  RoomContext& room_;
  session::Session& session_;
  const Chart& chart_;
  MatchOutcome outcome_;
  NewChatDetector new_chat_;
  bool has_new_chat_ = false;
  int chosen_ = 0;  ///< The seat whose statistics are shown.
  int pane_ = 0;    ///< The one that a compact window shows.
  bool logged_receipt_ = false;
};

}  // namespace

void open_results(ScreenContext& context, RoomContext& room, const Chart& chart) {
  context.open<ResultsScreen>(room, chart);
}

}  // namespace stackrun::screens
