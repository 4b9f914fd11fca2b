// A whole running server, for the server program and for the client's embedded one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/net/address.hpp"
#include "common/platformer/level.hpp"

namespace stackrun::host {

struct Options {
  std::string bind = "0.0.0.0";
  std::uint16_t port = net::default_port;  ///< 0 takes any free one.
  std::filesystem::path data_dir = "data";
  int threads = 1;
  int max_rooms = 2000;
  int max_bots = 128;
  std::string password;
  bool embedded = false;  ///< Inside a game window, whose player may pause.
};

/// Runs on threads of its own, from construction until destruction, which tells the players and saves.
class Server {
 public:
  /// Throws std::runtime_error, with one sentence, if it cannot start.
  explicit Server(const Options& options);
  ~Server();

  /// Where it listens.
  net::Address address() const;
  /// Reads the data folder's maps again, with `extra` ahead of them. Gives the complaints, which it also
  /// logs.
  std::vector<std::string> reload_levels(const std::optional<platformer::Level>& extra = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace stackrun::host
