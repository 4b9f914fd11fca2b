// The commands that remove players, keep them out or keep them from chatting.
#include <fmt/chrono.h>

#include "common/net/sockets/address_key.hpp"
#include "server/admin/command_groups.hpp"
#include "server/admin/subject.hpp"
#include "server/net/subnet.hpp"
#include "server/store/store.hpp"

namespace stackrun::admin {
namespace {

using rooms::AdminAction;
using rooms::OnlinePlayer;
using store::By;
using store::Penalty;
using Kind = AdminAction::Kind;

std::string names_of(const std::vector<OnlinePlayer>& people) {
  std::string names;
  for (const OnlinePlayer& person : people) names += (names.empty() ? "" : ", ") + person.name;
  return names.empty() ? "nobody who is connected" : names;
}

/// Whom a request is about.
struct Reach {
  AdminAction action;
  /// Set if the request is for a named player's address, and this other player has it too. The action then
  /// reaches only the named one.
  std::optional<OnlinePlayer> neighbour;
};

Reach reach_of(host::Server& server, const Request& request, Kind kind) {
  const auto whole_address = [&](const std::string& address) {
    return Reach{{.kind = kind, .address = address, .text = cleaned(request.text)}};
  };
  const std::string host = request.subject.substr(0, request.subject.rfind("/64"));
  if (request.by_address && server_net::Subnet::parse(host) && host.find('/') == std::string::npos) {
    return whole_address(net::address_key_of(host));
  }
  const OnlinePlayer player = find_player(server, request.subject);
  const AdminAction on_player = action_on(player, kind, request.text);
  if (!request.by_address) return {on_player};
  if (player.address.empty()) {
    throw std::runtime_error("That player is not connected, so has no address; give the address itself.");
  }
  for (const OnlinePlayer& other : server.execute({.address = player.address})) {
    if (!same_player(other, player)) return {on_player, other};
  }
  return whole_address(player.address);
}

/// Refuses to go by a named player's address if others have it too.
AdminAction action_for(host::Server& server, const Request& request, Kind kind) {
  const Reach reach = reach_of(server, request, kind);
  if (!reach.neighbour) return reach.action;
  throw std::runtime_error(fmt::format(
      "Others, such as {}, share the address {}, as everybody does behind a proxy without proxy-from; to "
      "reach them all, give that address in place of the name.",
      reach.neighbour->name, reach.neighbour->address));
}

/// None for a guest, who has no identity.
std::optional<store::Target> target_of(const AdminAction& action, Penalty penalty) {
  if (!action.identity.empty()) return store::Target{penalty, By::identity, action.identity};
  if (action.name.empty()) return store::Target{penalty, By::address, action.address};
  return std::nullopt;
}

std::string describe(const store::Target& target) {
  return (target.by == By::newcomers ? "guests and new identities from " : "") + target.subject;
}

/// Empty if nothing failed.
std::string unsaved_note(const std::string& failure) {
  return failure.empty()
             ? ""
             : " It is in force, but not on the disk yet (" + failure + "), so a restart may lose it.";
}

std::string kick(const Context& context, const Request& request) {
  auto action = action_for(context.server, request, Kind::kick);
  if (!action.text.empty()) action.text.insert(0, "The server's operator removed you: ");
  const auto reached = context.server.execute(action);
  if (reached.empty()) throw std::runtime_error("Nobody like that is connected.");
  return logged("Removed " + names_of(reached) + ".");
}

std::string ban(const Context& context, const Request& request) {
  auto [action, neighbour] = reach_of(context.server, request, Kind::kick);
  std::vector<store::Target> targets;
  if (const auto target = target_of(action, Penalty::ban)) targets.push_back(*target);
  if (neighbour) targets.push_back({Penalty::ban, By::newcomers, neighbour->address});
  if (targets.empty())
    throw std::runtime_error(action.name + " is a guest, with no identity to ban; add --address.");

  std::string banned;
  std::string failure;
  for (const store::Target& target : targets) {
    const auto imposed = context.server.store().impose(target, request.text, duration_of(request));
    if (banned.empty()) action.text = store::refusal_for(imposed.sanction);
    banned += (banned.empty() ? "" : " and ") + describe(target);
    if (!imposed.failure.empty()) failure = imposed.failure;
  }
  std::string report = "Banned " + banned + ", and removed " + names_of(context.server.execute(action)) + ".";
  if (neighbour) {
    report += " Others, such as " + neighbour->name +
              ", share that address: they stay, and those with a profile can come back.";
  }
  return logged(report + unsaved_note(failure));
}

std::string unban(const Context& context, const Request& request) {
  const auto [action, neighbour] = reach_of(context.server, request, Kind::list);
  std::vector<store::Target> targets;
  if (request.by_address) {
    const std::string& address = neighbour ? neighbour->address : action.address;
    targets = {{Penalty::ban, By::address, address}, {Penalty::ban, By::newcomers, address}};
  } else if (const auto target = target_of(action, Penalty::ban)) {
    targets = {*target};
  }
  std::string report;
  for (const store::Target& target : targets) {
    if (context.server.store().lift(target)) report += logged("Lifted the ban on " + describe(target) + ".");
  }
  if (report.empty()) throw std::runtime_error("There is no such ban.");
  return report;
}

std::string mute(const Context& context, const Request& request) {
  const AdminAction action = action_for(context.server, request, Kind::mute);
  const auto target = target_of(action, Penalty::mute);
  const std::string failure =
      target ? context.server.store().impose(*target, request.text, duration_of(request)).failure : "";
  const std::string reached = names_of(context.server.execute(action));
  return logged(target
                    ? "Muted " + target->subject + ", which reaches " + reached + "." + unsaved_note(failure)
                    : "Muted " + reached + ", a guest, until they connect again.");
}

std::string unmute(const Context& context, const Request& request) {
  const AdminAction action = action_for(context.server, request, Kind::unmute);
  const auto target = target_of(action, Penalty::mute);
  const bool lifted = target && context.server.store().lift(*target);
  const std::vector<OnlinePlayer> reached = context.server.execute(action);
  if (!lifted && reached.empty()) throw std::runtime_error("There is no such mute.");
  return logged("Unmuted " + (target ? target->subject : names_of(reached)) + ".");
}

std::string list_sanctions(const Context& context, const Request& /*request*/) {
  std::string text;
  for (const store::Sanction& sanction : context.server.store().sanctions()) {
    const auto& until = sanction.until_unix_time;
    text += fmt::format("{:4}  {}  until {}  {}  {}\n",
                        sanction.target.penalty == Penalty::ban ? "ban" : "mute", describe(sanction.target),
                        until ? fmt::format("{:%FT%TZ}", fmt::gmtime(std::time_t{*until})) : "lifted",
                        sanction.name, sanction.reason);
  }
  return text.empty() ? "Nobody is banned or muted.\n" : text;
}

}  // namespace

std::vector<Command> sanction_commands() {
  using enum Argument;
  return {{"kick", "Disconnects a player, who may come back", {who_or_address, reason}, kick},
          {"ban",
           "Disconnects a player and keeps their identity out",
           {who_or_address, reason, penalty_time},
           ban},
          {"unban", "Lifts a ban", {who_or_address}, unban},
          {"mute", "Keeps a player from chatting", {who_or_address, reason, penalty_time}, mute},
          {"unmute", "Lifts a mute", {who_or_address}, unmute},
          {"bans", "Lists the bans and mutes", {}, list_sanctions}};
}

}  // namespace stackrun::admin
