#include "client/screens/menus/create_screen.hpp"

#include "client/screens/menus/connect_screen.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/page.hpp"
#include "client/widgets/text_field.hpp"
#include "common/modes/catalog.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::screens {
namespace {

class CreateScreen final : public Screen {
 public:
  /// With no server, the player hosts.
  CreateScreen(ScreenContext& context, ServerContext* server, const modes::Mode& mode)
      : Screen(context, server != nullptr ? "create" : "host"),
        server_(server),
        game_{&mode, context.room_rules.value_or(context.settings.rules)} {}

  void menu(Ui& ui) override {
    const bool hosting = server_ == nullptr;
    const Page page =
        draw_page(ui, context, hosting ? "Host" : "New room", hosting ? "on this computer" : "");
    if (page.back) close();
    Rect box = centred(page.body, {720, hosting ? 420 : 330});
    if (context.compact()) box.y = page.body.y;
    Rect inside = pane(ui, box, "YOUR ROOM");
    const Rect last = cut_bottom(inside, tall_row);
    list_if_compact(ui, "form", inside, [&](Rect& rows) { show_form(ui, rows); });
    if (main_button(ui, last, "Open the room", palette::gold)) open();
  }

 private:
  void show_form(Ui& ui, Rect& rows) {
    const bool hosting = server_ == nullptr;
    if (hosting)
      text_field(ui, cut_top(rows), {"Your name", "", wire::max_name_characters}, context.settings.name);
    edit_mode(ui, rows, game_);
    if (context.narrow()) {
      show_summary(ui, rows, *game_.mode);
    } else {
      fitted_label(ui, inset(cut_top(rows, 22, 14), padding), game_.mode->summary, note_style);
    }
    text_field(ui, cut_top(rows), {.id = "Password", .placeholder = "none", .secret = true}, password_);
    toggle(ui, cut_top(rows, row_height, 12), "Only for those who have its code", unlisted_);
    if (!hosting) return;
    rows = inset(rows, padding);
    paragraph(ui.canvas(), rows,
              "Friends on your network join with the address on the next screen. For friends elsewhere, "
              "forward its TCP port on your router.",
              note_style);
  }

  void open() {
    close();
    const auto create = [&context = this->context, game = game_, password = password_,
                         unlisted = unlisted_](ServerContext& server) {
      create_room(context, server, game, password, unlisted);
    };
    server_ != nullptr ? create(*server_) : connect_as_host(context, create);
  }

  ServerContext* server_;
  GameConfig game_;
  std::string password_;
  bool unlisted_ = false;
};

}  // namespace

void open_host(ScreenContext& context) { context.open<CreateScreen>(nullptr, modes::versus); }

void open_create(ScreenContext& context, ServerContext& server, const modes::Mode& mode) {
  context.open<CreateScreen>(&server, mode);
}

}  // namespace stackrun::screens
