// Finds the one player whom an operator means by a name or an identity.
#pragma once

#include "server/host/server.hpp"

namespace stackrun::admin {

/// A guest has no identity, and is known by name and address.
bool same_player(const rooms::OnlinePlayer& first, const rooms::OnlinePlayer& second);

/// Only somebody who is connected, or whose place is held, has an address. Throws std::runtime_error if
/// `subject` fits nobody, or fits or looks like more than one profile or present player.
rooms::OnlinePlayer find_player(host::Server& server, const std::string& subject);

/// An action that reaches that player and nobody else.
rooms::AdminAction action_on(const rooms::OnlinePlayer& player, rooms::AdminAction::Kind kind,
                             const std::string& text);

/// An indented line with the identity, the address and the name.
std::string player_line(const rooms::OnlinePlayer& player);

}  // namespace stackrun::admin
