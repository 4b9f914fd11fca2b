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

/// The file that holds the player's key. Both changes throw std::runtime_error, with one sentence.
class KeyFile {
 public:
  virtual ~KeyFile() = default;

  virtual std::filesystem::path path() const = 0;
  virtual void export_to(const std::filesystem::path& file) = 0;
  /// Gives where the key that was there is kept, if there was another.
  virtual std::filesystem::path import_from(const std::filesystem::path& file) = 0;
};

/// What a browser's tab needs to come back to where it was after a reload.
struct TabState {
  struct Room {
    std::string code;  ///< Empty outside one.
    std::string password;
    bool watching = false;

    bool operator==(const Room&) const = default;
  };

  std::string server_password;
  Room room;

  bool operator==(const TabState&) const = default;
};

/// What the client has only in a browser. There it cannot host or quit, and reaches only the
/// server that it was loaded from.
class BrowserServices {
 public:
  virtual ~BrowserServices() = default;

  virtual net::Address server() const = 0;
  /// The page's own, as "SCHEME://HOST[:PORT]".
  virtual std::string origin() const = 0;
  /// Screens keep it up to date.
  virtual TabState& tab_state() = 0;
  /// Lets the player keep a file that the game has written.
  virtual void download(const std::filesystem::path& file) = 0;
  /// Lets the player choose a replay file, and then plays it.
  virtual void open_replay() = 0;
};

/// Each function that gives a `ServerEndpoint` throws std::runtime_error, with one sentence, if it cannot.
class PlatformServices {
 public:
  virtual ~PlatformServices() = default;

  /// Null on the desktop.
  virtual BrowserServices* browser() { return nullptr; }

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

  /// Null where the key is in no file.
  virtual KeyFile* key_file() { return nullptr; }
  virtual std::filesystem::path replay_folder() const = 0;
  virtual std::string clipboard() = 0;
  virtual void set_clipboard(const std::string& text) = 0;
  /// One line of the verbose log.
  virtual void log(std::string_view line) = 0;
};

}  // namespace stackrun::screens
