#include "client/screens/menus/join_screen.hpp"

#include "client/screens/menus/connect_screen.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/menus/held_seat_offer.hpp"
#include "client/screens/menus/lobby_screen.hpp"
#include "client/screens/page.hpp"
#include "client/widgets/text_field.hpp"
#include "common/wire/protocol.hpp"

namespace stackrun::screens {
namespace {

constexpr TextField address_field{"Address", "host, host:port or an invite", 400};

class JoinScreen final : public Screen {
 public:
  explicit JoinScreen(ScreenContext& context) : Screen(context, "join") {}

  void menu(Ui& ui) override {
    const Page page = draw_page(ui, context, "Join", "a friend or a server");
    if (page.back) close();
    const std::vector<std::string> recent = context.settings.recent_servers;
    const float recent_height =
        recent.empty() ? 0 : 52 + (row_height + gap) * static_cast<float>(recent.size());
    Rect area = centred(page.body, {720, 258 + recent_height});
    Rect inside = section(ui.canvas(), cut_top(area, 246, 12), "WHERE TO?");
    text_field(ui, cut_top(inside, tall_row), {"Your name", "", wire::max_name_characters},
               context.settings.name);
    Rect line = cut_top(inside, tall_row, 4);
    const Rect paste = cut_right(line, 100);
    const bool entered = text_field(ui, line, address_field, address_);
    if (button(ui, paste, "Paste")) {
      TextEntry pasted{address_field};
      append_text(pasted, context.services.clipboard());
      address_ = pasted.text;
      ui.focus("Address");
    }
    label(ui.canvas(), cut_top(inside, 26), problem_,
          {.size = type_size::small, .color = palette::danger.lighter(0.3F)});
    if (main_button(ui, cut_bottom(inside, tall_row), "Connect", palette::good) || entered) connect(address_);
    ui.prefer("Address");
    if (recent.empty()) return;
    ui.list("recent", section(ui.canvas(), area, "RECENT SERVERS"), [&](Rect& rows) {
      for (const std::string& address : recent) {
        if (button(ui, cut_top(rows), address)) connect(address);
      }
    });
  }

 private:
  void connect(const std::string& text) {
    problem_.clear();
    try {
      join(context, net::Invite::parse(text));
    } catch (const std::invalid_argument& error) {
      problem_ = error.what();
      context.services.log("failure " + problem_);
      context.audio.play(audio::Effect::error);
    }
  }

  std::string address_;
  std::string problem_;
};

}  // namespace

void open_join(ScreenContext& context) { context.open<JoinScreen>(); }

void join(ScreenContext& context, const net::Invite& invite, const modes::Mode* mode) {
  connect_to_server(context, invite, [&context, room = invite.room, mode](ServerContext& server) {
    open_lobby(context, server);
    const pb::Welcome& welcome = server.session.welcome();
    if (!room.empty())
      return join_room(context, server, room,
                       room == welcome.held_seat().code() ? held_players(welcome.held_seat()) : 1);
    if (welcome.has_held_seat()) return offer_held_seat(context, server);
    if (mode != nullptr) quick_play(context, server, *mode);
  });
}

}  // namespace stackrun::screens
