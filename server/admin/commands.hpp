// What an operator can ask of a running server.
#pragma once

#include <span>
#include <string>

#include "server/host/server.hpp"

namespace stackrun::admin {

struct Request {
  std::string command;
  std::string subject;  ///< A player's name or identity; with `by_address`, also an IP address. Or a mode.
  std::string text;     ///< A reason, or an announcement.
  bool by_address = false;
  std::int64_t duration_seconds = 0;  ///< 0 if none was given.
};

struct Command {
  /// Each kind takes what the one before it does, except that `text` and `mode` stand alone.
  enum class Takes { nothing, text, mode, subject, reason, duration };

  std::string_view name;
  std::string_view help;
  Takes takes;
  /// Gives what to print. Throws std::runtime_error, with one sentence.
  std::string (*run)(host::Server& server, const Request& request);
};

std::span<const Command> commands();

}  // namespace stackrun::admin
