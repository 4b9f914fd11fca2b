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
    Rect inside = section(ui.canvas(), centred(page.body, {720, hosting ? 420 : 330}), "YOUR ROOM");
    if (hosting)
      text_field(ui, cut_top(inside), {"Your name", "", wire::max_name_characters}, context.settings.name);
    edit_mode(ui, inside, game_);
    label(ui.canvas(), inset(cut_top(inside, 22, 14), padding), game_.mode->summary, note_style);
    text_field(ui, cut_top(inside), {.id = "Password", .placeholder = "none", .secret = true}, password_);
    toggle(ui, cut_top(inside, row_height, 12), "Only for those who have its code", unlisted_);
    if (main_button(ui, cut_bottom(inside, tall_row), "Open the room", palette::gold)) open();
    if (!hosting) return;
    inside = inset(inside, padding);
    paragraph(ui.canvas(), inside,
              "Friends on your network join with the address on the next screen. For friends elsewhere, "
              "forward its TCP port on your router.",
              note_style);
  }

 private:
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
