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
  label(canvas, cut_bottom(inside, 20, 4), card.text,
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
  label(ui.canvas(), inside, card.text, note_style);
  return interaction.activated;
}

class TitleScreen final : public Screen {
 public:
  explicit TitleScreen(ScreenContext& context) : Screen(context, "title") {}

  void menu(Ui& ui) override {
    Rect area = centred(safe_area(context), {880, 600});
    const Rect last = cut_bottom(area, 44, 14);
    const Rect bots = cut_bottom(area, 76, 14);
    const Rect first = cut_bottom(area, 0.4F * area.height, 14);
    const bool still = context.settings.reduced_motion;
    views::draw_logo(ui.canvas(), area.at(0.5F, 0.38F), 714,
                     still ? 60 : std::min(age_s, 2.0F) + context.time_s);
    ui.canvas().text("FALLING BLOCKS AND FAST FEET, WITH FRIENDS", area.at(0.5F, 0.38F) + Vec2{0, 84},
                     {.size = type_size::small,
                      .color = palette::muted,
                      .align = Align::centre,
                      .bold = true,
                      .tracking = 0.25F});

    if (tall_card(ui, column(first, 0, 3, 14),
                  {"Play", "Alone, with bots or at one keyboard", " TTT /J T L/JJJLL", palette::accent})) {
      open_solo(context);
    }
    BrowserServices* const browser = context.services.browser();
    if (tall_card(ui, column(first, 1, 3, 14),
                  {"Host", "Open a room for your friends", "  O  / OOO /OO OO", palette::gold})) {
      browser != nullptr ? host_on({browser->server()}) : open_host(context);
    }
    const std::string_view join_text =
        browser != nullptr ? "Rooms, quick play and ranked duels" : "Enter an address or an invite";
    if (tall_card(ui, column(first, 2, 3, 14), {"Join", join_text, "   S /SSSSS/   S ", palette::good})) {
      browser != nullptr ? join(context, {browser->server()}) : open_join(context);
    }
    if (wide_card(ui, column(bots, 0, 2, 14),
                  {"Bot match", "A duel against the computer", "Z   J/ZZ JJ/Z   J", palette::coral})) {
      play_solo(context, usual_solo_game(context, modes::versus));
    }
    if (wide_card(ui, column(bots, 1, 2, 14),
                  {"Bot royale", "You against ninety-nine", "O O O/OOOOO/LLLLL", views::rgb(0xBE7DFF)})) {
      play_solo(context, usual_solo_game(context, modes::royale));
    }
    if (button(ui, column(last, 0, 4, 14), "Records")) browse(RecordsTab::bests);
    if (button(ui, column(last, 1, 4, 14), "Replays")) browse(RecordsTab::replays);
    if (button(ui, column(last, 2, 4, 14), "Settings")) open_settings(context);
    if (browser != nullptr) {
      if (button(ui, column(last, 3, 4, 14), "Fullscreen"))
        context.settings.fullscreen = !context.settings.fullscreen;
      return;
    }
    if (button(ui, column(last, 3, 4, 14), "Quit", palette::danger)) close();
    if (take_back(ui)) ui.focus("Quit");
  }

 private:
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
