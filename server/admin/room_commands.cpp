// The commands that list, open and close rooms.
#include <map>

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include "server/admin/command_groups.hpp"
#include "server/admin/subject.hpp"

namespace stackrun::admin {
namespace {

std::string list_rooms(const Context& context, const Request& /*request*/) {
  struct Lines {
    std::string connected;
    std::string held;
  };
  std::map<std::string, Lines> by_room;
  for (const rooms::OnlinePlayer& player : context.server.execute({})) {
    Lines& lines = by_room[player.room];
    (player.connected ? lines.connected : lines.held) += player_line(player);
  }
  std::map<std::string, std::string> headings = {{"", "lobby"}};
  for (const pb::RoomSummary& room : context.server.room_summaries()) {
    headings[room.code()] =
        fmt::format("{}  {}  {}", room.code(), room.mode(), room.playing() ? "playing" : "waiting");
    by_room.try_emplace(room.code());
  }
  std::string text;
  for (const auto& [code, lines] : by_room) {
    if (!headings.contains(code)) continue;  // It closed between the two questions.
    text += headings[code] + "\n" + lines.connected;
    if (!lines.held.empty()) text += "  places held for:\n" + lines.held;
  }
  return text.empty() ? "Nobody is connected.\n" : text;
}

std::string open_room(const Context& context, const Request& request) {
  using namespace std::chrono_literals;
  const std::chrono::seconds timeout = duration_of(request).value_or(1h);
  if (timeout > 24h) throw std::runtime_error("A room stays empty for a day at most.");
  const std::string code = context.server.open_room(request.subject, timeout);
  const std::string link = context.server.web_link(code);
  return logged("Opened room " + code + ".") + context.server.invite(code).text() + "\n" +
         (link.empty() ? "" : "link: " + link + "\n");
}

std::string close_room(const Context& context, const Request& request) {
  const std::string code = boost::to_upper_copy(cleaned(request.subject), std::locale::classic());
  const std::string reason = cleaned(request.text);
  if (!context.server.close_room(code, reason.empty() ? "The server's operator closed the room." : reason)) {
    throw std::runtime_error("There is no room " + code + "; `admin rooms` lists them.");
  }
  return logged("Closed room " + code + ".");
}

}  // namespace

std::vector<Command> room_commands() {
  using enum Argument;
  return {
      {"rooms", "Lists the rooms and who is in them", {}, list_rooms},
      {"open-room",
       "Opens a room that waits for its players, and prints its invite",
       {mode, empty_time},
       open_room},
      {"close-room", "Closes a room, and sends its people to the lobby", {room_code, reason}, close_room}};
}

}  // namespace stackrun::admin
