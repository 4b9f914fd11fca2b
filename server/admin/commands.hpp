// What an operator can ask of a running server.
#pragma once

#include <functional>
#include <span>
#include <string>

#include "server/host/server.hpp"

namespace stackrun::admin {

class Drain;

struct Request {
  std::string command;
  /// A player's name or identity; with `by_address`, also an IP address. Or a mode, or a room's code.
  std::string subject;
  std::string text;  ///< A reason, or an announcement.
  bool by_address = false;
  std::int64_t duration_seconds = 0;  ///< 0 if none was given.
  std::int64_t leaderboard_id = 0;    ///< 0 for all of them.
};

/// What commands act on.
struct Context {
  host::Server& server;
  Drain& drain;
  /// Reads the settings again and puts them in force. It gives and throws as `Command::run` does.
  std::function<std::string()> reload;
};

enum class Argument {
  who,
  who_or_address,
  mode,
  room_code,
  text,
  reason,
  penalty_time,
  empty_time,
  drain_time,
  leaderboard
};

struct Command {
  std::string_view name;
  std::string_view help;
  std::vector<Argument> arguments;
  /// Gives what to print. Throws std::runtime_error, with one sentence.
  std::string (*run)(const Context& context, const Request& request);
};

std::span<const Command> commands();

}  // namespace stackrun::admin
