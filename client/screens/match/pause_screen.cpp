#include "client/screens/match/pause_screen.hpp"

#include "client/screens/match/match_input.hpp"
#include "client/screens/page.hpp"
#include "client/screens/settings/settings_screen.hpp"
#include "client/screens/shared/chat.hpp"
#include "client/screens/shared/hints.hpp"

namespace stackrun::screens {
namespace {

class PauseScreen final : public Screen {
 public:
  PauseScreen(ScreenContext& context, RoomContext& room, Screen& match)
      : Screen(context, "pause", Layer::dialog), room_(room), match_screen_(match) {}

  void menu(Ui& ui) override {
    session::Session& session = room_.session();
    const session::MatchClient& match = *session.match();
    const bool seated = !match.own_seats().empty();
    const bool alone = room_.server.plays_alone();
    const bool stops = alone && session.welcome().can_pause();
    // The box is as tall as the last pass's buttons.
    const int columns = context.area.height < 520 ? 2 : 1;
    const int rows = (static_cast<int>(menu_state.controls.size()) + columns - 1) / columns;
    Rect inside = draw_dialog(ui, context, stops ? "Paused" : "The match goes on",
                              {columns > 1 ? 480 : 320, rows * (tall_row + gap) - gap});
    Rect line;
    int placed = 0;
    const auto next_place = [&] {
      if (placed % columns == 0) line = cut_top(inside, tall_row);
      return column(line, placed++ % columns, columns);
    };
    const auto offer = [&](std::string_view text, Color color = palette::accent) {
      return button(ui, next_place(), text, color);
    };
    if (main_button(ui, next_place(), "Resume") || take_back(ui)) close();
    if (alone && offer("Restart")) room_.restart();
    if (!seated && match.confirmed().setup.mode->join_in_progress && offer("Join in")) {
      session.set_seats(seats_for(context, 1));
    }
    if (!room_.solo && offer("Chat")) open_chat(context, session);
    if (offer("Settings")) open_settings(context);
    if (!seated && offer("Back to the room")) match_screen_.close();
    if (!room_.solo && session.is_host() && offer("End the match", palette::danger)) {
      session.request([](pb::ClientMessage& message) { message.mutable_stop(); });
    }
    if (offer(room_.solo ? "Quit" : "Leave the room", palette::danger)) leave_room(context, room_);
    draw_control_hints(ui.canvas(), context.area, context, match.confirmed().setup, own_groups(match));
  }

 private:
  RoomContext& room_;
  Screen& match_screen_;
};

}  // namespace

void open_pause(ScreenContext& context, RoomContext& room, Screen& match) {
  context.open<PauseScreen>(room, match);
}

}  // namespace stackrun::screens
