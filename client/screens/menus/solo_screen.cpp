#include "client/screens/menus/solo_screen.hpp"

#include "client/games/game_traits.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/menus/sprite_preloader.hpp"
#include "client/screens/page.hpp"
#include "client/screens/shared/hints.hpp"
#include "client/screens/shared/mode_icons.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

class SoloScreen final : public Screen {
 public:
  SoloScreen(ScreenContext& context, const modes::Mode& mode) : Screen(context, "solo") { select(mode); }

  void draw(Canvas& canvas) override {
    const GameConfig& game = solo_.game;
    modes::Setup setup{game.mode, game.rules, local_levels(context, *game.mode).chosen(game.rules.level)};
    std::vector<int> own_seats;
    for (int seat = 0; seat < solo_.players + solo_.bots; ++seat) {
      setup.seats.push_back({.team = seat});
      if (seat < solo_.players) own_seats.push_back(seat);
    }
    preloader_.update(canvas, context, setup, own_seats);
  }

  void menu(Ui& ui) override {
    Page page =
        draw_page(ui, context, "Play", context.services.browser() != nullptr ? "" : "on this computer");
    if (page.back) close();
    const bool compact = context.compact();
    const Rect mode_list = context.narrow() ? cut_top(page.body, 0.5F * page.body.height)
                           : compact        ? cut_left(page.body, 260)
                                            : cut_left(page.body, 340, wide_gap);
    ui.list("modes", section(ui.canvas(), mode_list, ""), [&](Rect& rows) { list_modes(ui, rows); });

    const modes::Mode& mode = *solo_.game.mode;
    Rect inside = section(ui.canvas(), page.body, "").grown(compact ? 0 : -gap);
    if (!compact) show_heading(ui.canvas(), cut_top(inside, 68, wide_gap), mode);
    const Rect start = cut_bottom(inside, compact ? tall_row : 54, 14);
    if (solo_.players == 1 && !context.using_touch && !compact)
      draw_controls(ui.canvas(), cut_bottom(inside, 24, 12), context, {&mode, solo_.game.rules});
    ui.list("rules", inside, [&](Rect& rows) {
      if (compact) show_summary(ui, rows, mode);
      edit_players(ui, rows);
      edit_rules(ui, rows, solo_.game, local_levels(context, mode));
      if (mode.has_ghost) toggle(ui, cut_top(rows), "Race your best run's ghost", context.settings.ghost);
    });
    if (main_button(ui, start, "Start", color_of(mode))) play();
    ui.prefer(mode.title);
  }

 private:
  static void show_heading(Canvas& canvas, Rect area, const modes::Mode& mode) {
    canvas.glow(area.at(0, 0.5F) + Vec2{48, 0}, 80, color_of(mode).alpha(0.2F).additive());
    draw_block_icon(canvas, cut_left(area, 96, 20).centre(), 22, icon_of(mode));
    label(canvas, cut_top(area, 40, 2), mode.title, bold_style(type_size::heading));
    paragraph(canvas, area, mode.summary, note_style, 2);
  }

  void select(const modes::Mode& mode) {
    if (solo_.game.mode != nullptr) context.settings.remember_rule_set(solo_.game.rules);
    solo_ = usual_solo_game(context, mode);
  }

  void list_modes(Ui& ui, Rect& rows) {
    const modes::Mode* above = nullptr;
    for (const modes::Mode* mode : modes::all_modes()) {
      if (above == nullptr || above->game != mode->game) {
        label(ui.canvas(), cut_top(rows, 20, 4), games::traits_of(*mode).heading,
              caption_style(Align::left, color_of(*mode)));
      }
      above = mode;
      const Rect area = cut_top(rows, context.compact() ? row_height : 38, 5);
      const bool selected = mode == solo_.game.mode;
      const Interaction interaction = row(ui, mode->title, area, color_of(*mode));
      Rect inside = inset(area, padding);
      draw_block_icon(ui.canvas(), cut_left(inside, 40, padding).centre(), 10, icon_of(*mode));
      label(ui.canvas(), inside, mode->title,
            bold_style(20, Align::left, selected ? color_of(*mode).lighter(0.4F) : palette::text));
      if (selected) chevron(ui.canvas(), inside.at(1, 0.5F), 1, color_of(*mode));

      // The arrows choose as they go. The mouse must be able to cross the list, and so must Tab.
      const bool arrived = interaction.focused && !ui.menu_state().focus_from_mouse && by_arrow_;
      if (!selected && (interaction.activated || arrived)) select(*mode);
      if (interaction.activated && (selected || !interaction.click)) play();
      if (interaction.focused && ui.take(Command::right)) ui.focus("Start");
    }
    const Command command = ui.pass().command;
    if (command != Command::none) {
      const ControlLayout* from = ui.menu_state().focused();
      by_arrow_ =
          (command == Command::up || command == Command::down) && from != nullptr && from->list == "modes";
    }
  }

  void edit_players(Ui& ui, Rect& rows) {
    const modes::Mode& mode = *solo_.game.mode;
    if (const int most = most_local_players(mode); most > 1 && (!context.using_touch || solo_.players > 1)) {
      const int step = stepper(ui, cut_top(rows), "Players at this window", std::to_string(solo_.players));
      const int players = std::clamp(solo_.players + step, 1, most);
      solo_.bots -= players - std::exchange(solo_.players, players);
    }
    const bool has_rivals = mode.min_players > 1 || games::traits_of(mode).optional_bots;
    const int fewest = std::max(0, mode.min_players - solo_.players);
    const int most = std::min(99, mode.max_players - solo_.players);
    solo_.bots = std::clamp(solo_.bots, fewest, most);
    if (has_rivals) slider(ui, cut_top(rows), "Bots", std::to_string(solo_.bots), solo_.bots, {fewest, most});
    if (solo_.bots > 0) edit_bot_skill(ui, rows, context.settings.bot_skill);
  }

  void play() {
    context.settings.remember_rule_set(solo_.game.rules);
    context.settings.solo_mode = solo_.game.mode->name;
    play_solo(context, solo_);
  }

  SoloGame solo_;
  SpritePreloader preloader_;
  bool by_arrow_ = false;  ///< The focus last moved up or down within the list of modes.
};

}  // namespace

void open_solo(ScreenContext& context) {
  const modes::Mode* last = modes::find_mode(context.settings.solo_mode);
  context.open<SoloScreen>(last != nullptr ? *last : modes::marathon);
}

}  // namespace stackrun::screens
