// What screens need of the platform: servers, files, the clipboard and the log. Tests supply a simulated one.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "common/net/invite.hpp"
#include "common/net/link.hpp"
#include "common/net/trust.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::screens {

/// How to connect to a server.
struct ServerEndpoint {
  net::Dialer dial;
  std::shared_ptr<net::Trust> trust = std::make_shared<net::Trust>();
  std::vector<net::Address> addresses;  ///< Where friends can reach it, the likeliest first.
  std::shared_ptr<void> embedded;       ///< A server in this program runs as long as this is held.
};

/// Each function that gives a `ServerEndpoint` throws std::runtime_error, with one sentence, if it cannot.
class PlatformServices {
 public:
  virtual ~PlatformServices() = default;

  virtual ServerEndpoint remote_server(const net::Invite& invite) = 0;
  /// Starts a server that only this machine can reach.
  virtual ServerEndpoint start_solo_server() = 0;
  /// Starts one that friends can join.
  virtual ServerEndpoint start_host_server() = 0;
  /// The levels that those two offer.
  virtual std::vector<std::shared_ptr<const platformer::Level>> levels(std::string_view mode) = 0;

  /// Notes the server on which the player has a seat, or that there is none, for the next start after a
  /// crash.
  virtual void note_seat(const std::optional<net::Address>& server) = 0;

  virtual std::filesystem::path identity_file() const = 0;
  virtual std::filesystem::path replay_folder() const = 0;
  virtual std::string clipboard() = 0;
  virtual void set_clipboard(const std::string& text) = 0;
  /// One line of the verbose log.
  virtual void log(std::string_view line) = 0;
};

}  // namespace stackrun::screens
