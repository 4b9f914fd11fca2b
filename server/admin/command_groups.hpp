// The commands of each file, and what they all use.
#pragma once

#include "server/admin/commands.hpp"

namespace stackrun::admin {

std::vector<Command> server_commands();
std::vector<Command> room_commands();
std::vector<Command> sanction_commands();
std::vector<Command> profile_commands();

/// Fit to show to players.
std::string cleaned(const std::string& text);
/// Gives the line to print. The server logs it too, so that the log shows what its operators did.
std::string logged(const std::string& sentence);
/// None if the request gives none.
std::optional<std::chrono::seconds> duration_of(const Request& request);

}  // namespace stackrun::admin
