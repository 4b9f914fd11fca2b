// A whole running server, for the server program and for the client's embedded one.
#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "common/levels/load.hpp"
#include "common/net/invite.hpp"
#include "proto/wire.pb.h"
#include "server/host/options.hpp"
#include "server/rooms/admin_action.hpp"
#include "server/rooms/metrics.hpp"

namespace stackrun::store {
class Store;
}

namespace stackrun::host {

/// Runs on threads of its own, from construction until destruction, which tells the players and saves.
class Server {
 public:
  /// Throws std::runtime_error, with one sentence, if it cannot start.
  explicit Server(const Options& options);
  ~Server();

  /// Where it listens, which may be the wildcard "::" or "0.0.0.0".
  net::Address address() const;
  /// Of its certificate. Empty with TLS off.
  std::string fingerprint() const;
  /// For other machines: at the public address, else the one that is bound, else the machine's first.
  net::Invite invite(const std::string& room = {}) const;
  /// "SCHEME://HOST[:PORT]" of its page, for other machines. Empty if it has no page.
  std::string web_origin() const;
  /// The invite for browsers. Empty if it has no page.
  std::string web_link(const std::string& room = {}) const;
  /// For a client in this process: over loopback if the server listens there.
  net::Invite local_invite() const;

  /// Reads the data folder's maps again, with `extra` ahead of them. Gives the complaints, which it also
  /// logs.
  std::vector<std::string> reload_levels(const std::optional<levels::LoadedMap>& extra = {});

  // For the operator, on one thread. Those that ask the loops wait for them, and throw std::runtime_error if
  // one is stuck.

  /// Reads the certificate, the page and the levels again, and puts `options` in force, which may differ from
  /// the present ones only in what needs no restart. Gives the warnings, which it also logs. If it throws
  /// std::runtime_error, nothing has changed.
  std::vector<std::string> reload(const Options& options);

  /// Gives those whom the action reached.
  std::vector<rooms::OnlinePlayer> execute(const rooms::AdminAction& action);
  std::vector<pb::RoomSummary> room_summaries();
  /// Opens a room that stays for `empty_timeout` whenever nobody is in it, and gives its code.
  std::string open_room(const std::string& mode, std::chrono::seconds empty_timeout);
  /// Sends its people to the lobby with `reason`. Gives whether there was such a room.
  bool close_room(const std::string& code, const std::string& reason);
  /// While it drains, running matches play on and no more start.
  void set_draining(bool draining);
  bool draining() const;
  /// Ends every series now, and saves what was played.
  void stop_matches();
  void check_health();
  int connections() const;
  const rooms::Metrics& metrics() const;
  store::Store& store();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace stackrun::host
