#include "client/screens/menus/held_seat_offer.hpp"

#include <fmt/format.h>

#include "client/screens/dialogs.hpp"
#include "client/screens/menus/connect_screen.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/menus/lobby_screen.hpp"
#include "client/screens/shared/mode_icons.hpp"

namespace stackrun::screens {

int held_players(const pb::HeldSeat& seat) {
  return std::clamp<int>(seat.seats(), 1, wire::max_seats_per_connection);
}

void offer_held_seat(ScreenContext& context, ServerContext& server) {
  const pb::HeldSeat& seat = server.session.welcome().held_seat();
  std::string text =
      fmt::format("{} in room {}", seat.ranked() ? "Ranked duel" : mode_title(seat.mode()), seat.code());
  if (!seat.rival().empty())
    text += fmt::format(": you {}, {} {}", seat.own_points(), seat.rival(), seat.rival_points());
  context.services.log("held seat: " + text);
  const auto live_text = [&context, text,
                          until = context.now + std::chrono::seconds(seat.seconds_left())]() -> std::string {
    if (context.now >= until)
      return "The time to come back has run out, so the match has gone on without you.";
    return fmt::format("{}.\nYou have {} s to come back.", text,
                       std::chrono::ceil<std::chrono::seconds>(until - context.now).count());
  };
  const auto rejoin = [&context, &server, code = seat.code(), players = held_players(seat)] {
    join_room(context, server, code, players);
  };
  open_live_question(context, seat.playing() ? "Your match is still on" : "Your seat is still there",
                     live_text, {{"Rejoin", rejoin}, {"Not now"}});
}

void look_for_held_seat(ScreenContext& context, const net::Address& address, std::chrono::seconds age) {
  connect_to_server(context, {address}, [&context, age](ServerContext& server) {
    const bool held = server.session.welcome().has_held_seat();
    // A fresh note with no held seat is that of another window, which is still running.
    if (!held && age < wire::resume_timeout) return;
    context.services.note_seat(std::nullopt);
    open_lobby(context, server);
    held ? offer_held_seat(context, server)
         : context.notify("The game ended while you were in a room here, and your seat is no longer held.",
                          Severity::info);
  });
}

}  // namespace stackrun::screens
