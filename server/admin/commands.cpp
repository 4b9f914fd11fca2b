#include "server/admin/commands.hpp"

#include <spdlog/spdlog.h>

#include "common/text/clean.hpp"
#include "common/wire/protocol.hpp"
#include "server/admin/command_groups.hpp"

namespace stackrun::admin {

std::string cleaned(const std::string& text) { return text::clean_text(text, wire::max_chat_characters); }

std::string logged(const std::string& sentence) {
  spdlog::info("operator: {}", sentence);
  return sentence + "\n";
}

std::optional<std::chrono::seconds> duration_of(const Request& request) {
  if (request.duration_seconds <= 0) return std::nullopt;
  return std::chrono::seconds(request.duration_seconds);
}

std::span<const Command> commands() {
  static const std::vector<Command> table = [] {
    std::vector<Command> all;
    for (const auto& group : {server_commands(), room_commands(), sanction_commands(), profile_commands()}) {
      all.insert(all.end(), group.begin(), group.end());
    }
    return all;
  }();
  return table;
}

}  // namespace stackrun::admin
