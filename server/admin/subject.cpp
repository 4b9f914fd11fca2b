#include "server/admin/subject.hpp"

#include <fmt/format.h>

#include "server/admin/command_groups.hpp"
#include "server/store/name_keys.hpp"
#include "server/store/store.hpp"

namespace stackrun::admin {

using rooms::OnlinePlayer;

bool same_player(const OnlinePlayer& first, const OnlinePlayer& second) {
  return first.identity == second.identity &&
         (!first.identity.empty() || (first.name == second.name && first.address == second.address));
}

OnlinePlayer find_player(host::Server& server, const std::string& subject) {
  std::vector<OnlinePlayer> present = server.execute({});
  // The address of a connection is newer than that of a held place.
  std::ranges::stable_partition(present, &OnlinePlayer::connected);
  std::vector<OnlinePlayer> found;
  const auto add = [&](const OnlinePlayer& player) {
    const auto same = [&](const OnlinePlayer& other) { return same_player(player, other); };
    if (std::ranges::any_of(found, same)) return;
    const auto here = std::ranges::find_if(present, same);
    found.push_back(here == present.end() ? player : *here);
  };
  if (net::is_fingerprint(subject)) {
    add({.identity = server.store().identity_of(subject)});
    return found.front();
  }
  for (const auto& profile : server.store().profiles_named(subject))
    add({.name = profile.name, .identity = profile.identity});
  for (const OnlinePlayer& player : present) {
    if (store::look_alike(player.name, subject)) add(player);
  }
  if (found.size() == 1) return found.front();
  if (found.empty()) {
    throw std::runtime_error("Nobody is called \"" + cleaned(subject) +
                             "\"; for an IP address, add --address.");
  }
  std::string refusal =
      "That name fits several players; give an identity, or for a guest an address with --address:\n";
  for (const OnlinePlayer& player : found) refusal += player_line(player);
  refusal.pop_back();
  throw std::runtime_error(refusal);
}

rooms::AdminAction action_on(const OnlinePlayer& player, rooms::AdminAction::Kind kind,
                             const std::string& text) {
  if (!player.identity.empty()) return {.kind = kind, .identity = player.identity, .text = cleaned(text)};
  return {.kind = kind, .name = player.name, .address = player.address, .text = cleaned(text)};
}

std::string player_line(const OnlinePlayer& player) {
  const char* const anonymous = player.bot ? "bot" : "guest";
  // The name comes last, so that it cannot pass for another column.
  return fmt::format("  {:64}  {:15}  {}\n", player.identity.empty() ? anonymous : player.identity,
                     player.address, player.name);
}

}  // namespace stackrun::admin
