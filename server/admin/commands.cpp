#include "server/admin/commands.hpp"

#include <array>
#include <map>

#include <fmt/chrono.h>
#include <spdlog/spdlog.h>

#include "common/wire/protocol.hpp"
#include "common/wire/text.hpp"
#include "server/net/subnet.hpp"
#include "server/rooms/names.hpp"
#include "server/store/store.hpp"

namespace stackrun::admin {
namespace {

using host::Server;
using rooms::AdminAction;
using rooms::OnlinePlayer;
using store::By;
using store::Penalty;

std::string cleaned(const std::string& text) { return wire::clean_text(text, wire::max_chat_characters); }

std::string names_of(const std::vector<OnlinePlayer>& people) {
  std::string names;
  for (const OnlinePlayer& person : people) names += (names.empty() ? "" : ", ") + person.name;
  return names.empty() ? "nobody who is connected" : names;
}

/// The server logs it too, so that the log shows what its operators did.
std::string logged(const std::string& sentence) {
  spdlog::info("operator: {}", sentence);
  return sentence + "\n";
}

/// Who `subject` is. Only somebody who is connected has an address.
OnlinePlayer find_person(Server& server, const std::string& subject,
                         const std::vector<OnlinePlayer>& present) {
  const bool by_identity = net::is_fingerprint(subject);
  // Two profiles from an older database may have names that differ only in letter case.
  const std::optional<std::string> owner = by_identity ? subject : server.store().identity_of(subject);
  std::optional<OnlinePlayer> found;
  for (const OnlinePlayer& person : present) {
    if (owner && person.identity == *owner) return person;
    if (by_identity || rooms::name_key(person.name) != rooms::name_key(subject)) continue;
    if (owner && !person.identity.empty()) continue;
    if (found && (found->identity != person.identity ||
                  (person.identity.empty() && found->address != person.address))) {
      throw std::runtime_error(
          "Several players have that name; give an identity from `admin rooms`, or an address with "
          "--address.");
    }
    found = person;
  }
  if (found) return *found;
  if (owner) return {.identity = *owner};
  throw std::runtime_error("Nobody is called \"" + cleaned(subject) +
                           "\"; for an IP address, add --address.");
}

/// An action that reaches those whom the request is about, and nobody else.
AdminAction action_for(Server& server, const Request& request, AdminAction::Kind kind) {
  AdminAction action{.kind = kind, .text = cleaned(request.text)};
  const std::string host = request.subject.substr(0, request.subject.rfind("/64"));
  if (request.by_address && server_net::Subnet::parse(host) && host.find('/') == std::string::npos) {
    action.address = net::address_key_of(host);
    return action;
  }
  const std::vector<OnlinePlayer> present = server.execute({});
  const OnlinePlayer person = find_person(server, request.subject, present);
  if (!request.by_address) {
    action.identity = person.identity;
    if (person.identity.empty())
      std::tie(action.name, action.address) = std::tie(person.name, person.address);
    return action;
  }
  if (person.address.empty()) throw std::runtime_error("That player is not connected, so has no address.");
  for (const OnlinePlayer& other : present) {
    if (other.address != person.address || other.name == person.name) continue;
    throw std::runtime_error(fmt::format(
        "Others, such as {}, share the address {}, as everybody does behind a proxy without proxy-from; to "
        "reach them all, give that address in place of the name.",
        other.name, person.address));
  }
  action.address = person.address;
  return action;
}

/// None for a guest, who has no identity.
std::optional<store::Target> target_of(const AdminAction& action, Penalty penalty) {
  if (!action.identity.empty()) return store::Target{penalty, By::identity, action.identity};
  if (action.name.empty()) return store::Target{penalty, By::address, action.address};
  return std::nullopt;
}

store::Sanction impose(Server& server, const store::Target& target, const Request& request) {
  const std::chrono::seconds duration(request.duration_seconds);
  return server.store().impose(target, request.text,
                               duration.count() > 0 ? std::optional(duration) : std::nullopt);
}

std::string kick(Server& server, const Request& request) {
  const std::vector<OnlinePlayer> reached =
      server.execute(action_for(server, request, AdminAction::Kind::kick));
  if (reached.empty()) throw std::runtime_error("Nobody like that is connected.");
  return logged("Removed " + names_of(reached) + ".");
}

std::string ban(Server& server, const Request& request) {
  AdminAction action = action_for(server, request, AdminAction::Kind::kick);
  const auto target = target_of(action, Penalty::ban);
  if (!target) throw std::runtime_error(action.name + " is a guest, with no identity to ban; add --address.");
  action.text = store::refusal_for(impose(server, *target, request));
  return logged("Banned " + target->subject + ", and removed " + names_of(server.execute(action)) + ".");
}

std::string unban(Server& server, const Request& request) {
  const auto target = target_of(action_for(server, request, AdminAction::Kind::list), Penalty::ban);
  if (!target || !server.store().lift(*target)) throw std::runtime_error("There is no such ban.");
  return logged("Lifted the ban on " + target->subject + ".");
}

std::string mute(Server& server, const Request& request) {
  const AdminAction action = action_for(server, request, AdminAction::Kind::mute);
  const auto target = target_of(action, Penalty::mute);
  if (target) impose(server, *target, request);
  const std::string reached = names_of(server.execute(action));
  return logged(target ? "Muted " + target->subject + ", which reaches " + reached + "."
                       : "Muted " + reached + ", a guest, until they connect again.");
}

std::string unmute(Server& server, const Request& request) {
  const AdminAction action = action_for(server, request, AdminAction::Kind::unmute);
  const auto target = target_of(action, Penalty::mute);
  const bool lifted = target && server.store().lift(*target);
  const std::vector<OnlinePlayer> reached = server.execute(action);
  if (!lifted && reached.empty()) throw std::runtime_error("There is no such mute.");
  return logged("Unmuted " + (target ? target->subject : names_of(reached)) + ".");
}

std::string list_penalties(Server& server, const Request& /*request*/) {
  std::string text;
  for (const store::Sanction& sanction : server.store().sanctions()) {
    const auto& until = sanction.until_unix_time;
    text += fmt::format("{:4}  {}  until {}  {}  {}\n",
                        sanction.target.penalty == Penalty::ban ? "ban" : "mute", sanction.target.subject,
                        until ? fmt::format("{:%FT%TZ}", fmt::gmtime(std::time_t{*until})) : "lifted",
                        sanction.name, sanction.reason);
  }
  return text.empty() ? "Nobody is banned or muted.\n" : text;
}

std::string announce(Server& server, const Request& request) {
  const std::string text = cleaned(request.text);
  if (text.empty()) throw std::runtime_error("The announcement is empty.");
  const auto reached = server.execute({.kind = AdminAction::Kind::announce, .text = text});
  return logged(fmt::format("Announced to {} connected: {}", reached.size(), text));
}

std::size_t running_matches(Server& server) {
  return std::ranges::count_if(server.room_summaries(), &pb::RoomSummary::playing);
}

std::string status(Server& server, const Request& /*request*/) {
  const rooms::Metrics& metrics = server.metrics();
  return fmt::format(
      "version: {}\nstate: {}\naddress: {}\ninvite: {}\nconnections: {}\nplayers: {}\nrooms: {}\n"
      "matches running: {}\nmatches finished: {}\n",
      STACKRUN_VERSION, server.draining() ? "draining" : "open", server.address().text(),
      server.invite().text(), server.connections(), metrics.players.load(), metrics.rooms.load(),
      running_matches(server), metrics.matches_finished.load());
}

std::string list_rooms(Server& server, const Request& /*request*/) {
  std::map<std::string, std::vector<OnlinePlayer>> by_room;
  for (const OnlinePlayer& person : server.execute({})) by_room[person.room].push_back(person);
  std::map<std::string, std::string> headings = {{"", "lobby"}};
  for (const pb::RoomSummary& room : server.room_summaries()) {
    headings[room.code()] =
        fmt::format("{}  {}  {}", room.code(), room.mode(), room.playing() ? "playing" : "waiting");
    by_room.try_emplace(room.code());
  }
  std::string text;
  for (const auto& [code, people] : by_room) {
    if (!headings.contains(code)) continue;  // It closed between the two questions.
    text += headings[code] + "\n";
    // The name comes last, so that it cannot pass for another column.
    for (const OnlinePlayer& person : people) {
      const char* const nameless = person.bot ? "bot" : "guest";
      text += fmt::format("  {:64}  {:15}  {}\n", person.identity.empty() ? nameless : person.identity,
                          person.address, person.name);
    }
  }
  return text.empty() ? "Nobody is connected.\n" : text;
}

std::string open_room(Server& server, const Request& request) {
  using namespace std::chrono_literals;
  const std::chrono::seconds timeout =
      request.duration_seconds > 0 ? std::chrono::seconds(request.duration_seconds) : 1h;
  if (timeout > 24h) throw std::runtime_error("A room stays empty for a day at most.");
  const std::string code = server.open_room(request.subject, timeout);
  return logged("Opened room " + code + ".") + server.invite(code).text() + "\n";
}

std::string reload_levels(Server& server, const Request& /*request*/) {
  std::string text;
  for (const std::string& complaint : server.reload_levels()) text += complaint + "\n";
  return text + logged("Reloaded the levels.");
}

std::string drain(Server& server, const Request& /*request*/) {
  server.drain();
  return logged(fmt::format("No more matches will start. Still running: {}.", running_matches(server)));
}

std::string health(Server& server, const Request& /*request*/) {
  server.check_health();
  return "ok\n";
}

using Takes = Command::Takes;

constexpr std::array<Command, 13> table = {{
    {"status", "Shows the server's state and its invite", Takes::nothing, status},
    {"rooms", "Lists the rooms and who is in them", Takes::nothing, list_rooms},
    {"open-room", "Opens a room that waits for its players, and prints its invite", Takes::mode, open_room},
    {"kick", "Disconnects a player, who may come back", Takes::reason, kick},
    {"ban", "Disconnects a player and keeps their identity out", Takes::duration, ban},
    {"unban", "Lifts a ban", Takes::subject, unban},
    {"mute", "Keeps a player from chatting", Takes::duration, mute},
    {"unmute", "Lifts a mute", Takes::subject, unmute},
    {"bans", "Lists the bans and mutes", Takes::nothing, list_penalties},
    {"announce", "Shows everybody a line of chat", Takes::text, announce},
    {"reload-levels", "Reads the data folder's levels again", Takes::nothing, reload_levels},
    {"drain", "Lets running matches finish, and starts no more", Takes::nothing, drain},
    {"health", "Checks that every event loop answers", Takes::nothing, health},
}};

}  // namespace

std::span<const Command> commands() { return table; }

}  // namespace stackrun::admin
