#include "client/screens/menus/title_screen.hpp"

#include "client/screens/menus/connect_screen.hpp"
#include "client/screens/menus/create_screen.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/menus/join_screen.hpp"
#include "client/screens/menus/records_screen.hpp"
#include "client/screens/menus/solo_screen.hpp"
#include "client/screens/page.hpp"
#include "client/screens/settings/settings_screen.hpp"
#include "client/screens/shared/mode_icons.hpp"
#include "client/views/backdrop.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

struct Card {
  std::string_view title;
  std::string_view text;
  std::string_view icon;
  Color color;
};

Interaction card_body(Ui& ui, const Rect& area, const Card& card) {
  const Interaction interaction = row(ui, card.title, area, card.color);
  ui.canvas().rounded(area.grown(-2), views::control_radius, card.color.alpha(0.16F),
                      card.color.alpha(0.01F));
  return interaction;
}

bool tall_card(Ui& ui, const Rect& area, const Card& card) {
  const Interaction interaction = card_body(ui, area, card);
  Canvas& canvas = ui.canvas();
  Rect inside = area.grown(-padding);
  fitted_label(ui, cut_bottom(inside, 20, 4), card.text,
               {.size = type_size::small, .color = palette::muted, .align = Align::centre});
  label(canvas, cut_bottom(inside, 34), card.title, bold_style(28, Align::centre));
  canvas.glow(inside.centre(), 80, card.color.alpha(0.1F + 0.15F * interaction.glow).additive());
  draw_block_icon(canvas, inside.centre() - Vec2{0, 3 * interaction.glow - 4},
                  std::min(22.0F, inside.height / 3.4F), card.icon);
  return interaction.activated;
}

bool wide_card(Ui& ui, const Rect& area, const Card& card) {
  const Interaction interaction = card_body(ui, area, card);
  Rect inside = area.grown(-12);
  draw_block_icon(ui.canvas(), cut_left(inside, 84, 12).centre(), 14, card.icon);
  label(ui.canvas(), cut_top(inside, 28, 0), card.title, bold_style(22));
  fitted_label(ui, inside, card.text, note_style);
  return interaction.activated;
}

bool small_card(Ui& ui, const Rect& area, const Card& card) {
  const Interaction interaction = card_body(ui, area, card);
  Rect inside = inset(area, 12);
  draw_block_icon(ui.canvas(), cut_left(inside, 40, 12).centre(), 8, card.icon);
  fitted_label(ui, inside, card.title, bold_style(20));
  return interaction.activated;
}

bool card(Ui& ui, const Rect& area, const Card& contents) {
  if (area.height > 100) return tall_card(ui, area, contents);
  return area.height > 64 ? wide_card(ui, area, contents) : small_card(ui, area, contents);
}

struct TitleLayout {
  Rect logo;
  std::array<Rect, 3> ways;
  std::array<Rect, 2> bots;
  std::array<Rect, 4> buttons;
};

TitleLayout title_layout(const ScreenContext& context) {
  const bool narrow = context.narrow();
  const float space = context.compact() ? gap : 14;
  Rect area = centred(safe_area(context), {880, narrow ? 660 : 600});
  const Rect buttons = cut_bottom(area, narrow ? 2 * 44 + gap : 44, space);
  const Rect bots = cut_bottom(area, context.compact() ? 52 : 76, space);
  const Rect ways =
      cut_bottom(area, context.compact() ? std::min(244.0F, 0.66F * area.height) : 0.4F * area.height, space);
  TitleLayout layout{.logo = area, .bots = {column(bots, 0, 2, space), column(bots, 1, 2, space)}};
  for (int index = 0; index < 3; ++index)
    layout.ways[index] = narrow ? grid_row(ways, index, 3) : column(ways, index, 3, space);
  for (int index = 0; index < 4; ++index)
    layout.buttons[index] = narrow ? grid_cell(buttons, index, 2, 2) : column(buttons, index, 4, space);
  return layout;
}

class TitleScreen final : public Screen {
 public:
  explicit TitleScreen(ScreenContext& context) : Screen(context, "title") {}

  void menu(Ui& ui) override {
    const TitleLayout layout = title_layout(context);
    show_logo(ui.canvas(), layout.logo);
    BrowserServices* const browser = context.services.browser();
    const std::string_view play_text =
        context.using_touch ? "Alone or with bots" : "Alone, with bots or at one keyboard";
    if (card(ui, layout.ways[0], {"Play", play_text, " TTT /J T L/JJJLL", palette::accent}))
      open_solo(context);
    if (card(ui, layout.ways[1],
             {"Host", "Open a room for your friends", "  O  / OOO /OO OO", palette::gold})) {
      browser != nullptr ? host_on({browser->server()}) : open_host(context);
    }
    const std::string_view join_text =
        browser != nullptr ? "Rooms, quick play and ranked duels" : "Enter an address or an invite";
    if (card(ui, layout.ways[2], {"Join", join_text, "   S /SSSSS/   S ", palette::good})) {
      browser != nullptr ? join(context, {browser->server()}) : open_join(context);
    }
    if (card(ui, layout.bots[0],
             {"Bot match", "A duel against the computer", "Z   J/ZZ JJ/Z   J", palette::coral})) {
      play_solo(context, usual_solo_game(context, modes::versus));
    }
    if (card(ui, layout.bots[1],
             {"Bot royale", "You against ninety-nine", "O O O/OOOOO/LLLLL", views::rgb(0xBE7DFF)})) {
      play_solo(context, usual_solo_game(context, modes::royale));
    }
    if (button(ui, layout.buttons[0], "Records")) browse(RecordsTab::bests);
    if (button(ui, layout.buttons[1], "Replays")) browse(RecordsTab::replays);
    if (button(ui, layout.buttons[2], "Settings")) open_settings(context);
    if (browser != nullptr) {
      if (button(ui, layout.buttons[3], "Fullscreen"))
        context.settings.fullscreen = !context.settings.fullscreen;
      return;
    }
    if (button(ui, layout.buttons[3], "Quit", palette::danger)) close();
    if (take_back(ui)) ui.focus("Quit");
  }

 private:
  void show_logo(Canvas& canvas, const Rect& area) const {
    const float shown_s = context.settings.reduced_motion ? 60 : std::min(age_s, 2.0F) + context.time_s;
    if (context.compact())
      return views::draw_logo(canvas, area.centre(), std::min(area.width - wide_gap, 5.5F * area.height),
                              shown_s);
    views::draw_logo(canvas, area.at(0.5F, 0.38F), 714, shown_s);
    canvas.text("FALLING BLOCKS AND FAST FEET, WITH FRIENDS", area.at(0.5F, 0.38F) + Vec2{0, 84},
                {.size = type_size::small,
                 .color = palette::muted,
                 .align = Align::centre,
                 .bold = true,
                 .tracking = 0.25F});
  }

  void host_on(const net::Invite& invite) {
    connect_to_server(context, invite, [&context = this->context](ServerContext& server) {
      open_create(context, server, modes::versus);
    });
  }

  void browse(RecordsTab tab) {
    connect_for_solo(context, [&context = this->context, tab](ServerContext& server) {
      open_records(context, server, tab);
    });
  }
};

}  // namespace

void open_title(ScreenContext& context) { context.open<TitleScreen>(); }

}  // namespace stackrun::screens
