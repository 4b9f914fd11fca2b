// The commands about the server as a whole.
#include <fmt/format.h>

#include "server/admin/command_groups.hpp"
#include "server/admin/drain.hpp"

namespace stackrun::admin {
namespace {

std::size_t running_matches(host::Server& server) {
  return std::ranges::count_if(server.room_summaries(), &pb::RoomSummary::playing);
}

std::string show_status(const Context& context, const Request& /*request*/) {
  host::Server& server = context.server;
  const rooms::Metrics& metrics = server.metrics();
  const std::string state = server.draining() ? "draining\ntime left: " + context.drain.time_left() : "open";
  const std::string link = server.web_link();
  return fmt::format(
      "version: {}\nstate: {}\naddress: {}\ninvite: {}\n{}connections: {}\nplayers: {}\nrooms: {}\n"
      "matches running: {}\nmatches finished: {}\n",
      STACKRUN_VERSION, state, server.address().text(), server.invite().text(),
      link.empty() ? "" : "link: " + link + "\n", server.connections(), metrics.players.load(),
      metrics.rooms.load(), running_matches(server), metrics.matches_finished.load());
}

std::string announce(const Context& context, const Request& request) {
  const std::string text = cleaned(request.text);
  if (text.empty()) throw std::runtime_error("The announcement is empty.");
  const auto reached = context.server.execute({.kind = rooms::AdminAction::Kind::announce, .text = text});
  return logged(fmt::format("Announced to {} connected: {}",
                            std::ranges::count_if(reached, &rooms::OnlinePlayer::connected), text));
}

std::string reload(const Context& context, const Request& /*request*/) { return context.reload(); }

std::string reload_levels(const Context& context, const Request& /*request*/) {
  std::string text;
  for (const std::string& complaint : context.server.reload_levels()) text += complaint + "\n";
  return text + logged("Reloaded the levels.");
}

std::string drain(const Context& context, const Request& request) {
  context.drain.start(duration_of(request), cleaned(request.text));
  return logged(fmt::format("No more matches will start. Still running: {}. Time left: {}.",
                            running_matches(context.server), context.drain.time_left()));
}

std::string undrain(const Context& context, const Request& /*request*/) {
  if (!context.server.draining()) throw std::runtime_error("The server is not draining.");
  context.drain.cancel();
  return logged("Matches can start again.");
}

std::string health(const Context& context, const Request& /*request*/) {
  context.server.check_health();
  return "ok\n";
}

}  // namespace

std::vector<Command> server_commands() {
  using enum Argument;
  return {
      {"status", "Shows the server's state and its invite", {}, show_status},
      {"announce", "Shows everybody a line of chat", {text}, announce},
      {"reload", "Reads the settings, the certificate, the page and the levels again", {}, reload},
      {"reload-levels", "Reads the data folder's levels again", {}, reload_levels},
      {"drain", "Starts no more matches, and gives running ones time to finish", {drain_time, reason}, drain},
      {"undrain", "Lets matches start again", {}, undrain},
      {"health", "Checks that every event loop answers", {}, health}};
}

}  // namespace stackrun::admin
