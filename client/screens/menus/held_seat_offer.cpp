#include "client/screens/menus/held_seat_offer.hpp"

#include <fmt/format.h>

#include "client/screens/dialogs.hpp"
#include "client/screens/menus/connect_screen.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/menus/lobby_screen.hpp"
#include "client/screens/shared/mode_icons.hpp"

namespace stackrun::screens {

void offer_held_seat(ScreenContext& context, ServerContext& server) {
  const pb::HeldSeat& seat = server.session.welcome().held_seat();
  std::string text =
      fmt::format("{} in room {}", seat.ranked() ? "Ranked duel" : mode_title(seat.mode()), seat.code());
  if (!seat.rival().empty())
    text += fmt::format(": you {}, {} {}", seat.own_points(), seat.rival(), seat.rival_points());
  context.services.log("held seat: " + text);
  const int players = std::clamp<int>(seat.seats(), 1, wire::max_seats_per_connection);
  open_question(context, seat.playing() ? "Your match is still on" : "Your seat is still there",
                fmt::format("{}.\nYou have {} seconds to come back.", text, seat.seconds_left()),
                {{"Rejoin", [&context, &server, code = seat.code(),
                             players] { join_room(context, server, code, players); }},
                 {"Not now"}});
}

void look_for_held_seat(ScreenContext& context, const net::Address& address) {
  connect_to_server(context, {address}, [&context](ServerContext& server) {
    if (!server.session.welcome().has_held_seat()) return;
    open_lobby(context, server);
    offer_held_seat(context, server);
  });
}

}  // namespace stackrun::screens
