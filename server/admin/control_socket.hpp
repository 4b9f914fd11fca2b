// Carries an operator's request to a running server, over a local socket in its data folder.
#pragma once

#include <filesystem>

#include "common/net/sockets/asio.hpp"
#include "server/admin/commands.hpp"

namespace stackrun::admin {

/// Only the server's own user, and root, can connect.
class ControlSocket {
 public:
  /// The server must have claimed its data folder, because any socket there is replaced. `context` must
  /// outlive it. Throws std::runtime_error.
  ControlSocket(net::asio::io_context& loop, const Context& context, const std::filesystem::path& data_dir);
  ~ControlSocket();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

/// Gives what to print. Throws std::runtime_error, with one sentence, if the server cannot be reached or
/// refuses.
std::string send_request(const std::filesystem::path& data_dir, const Request& request);

}  // namespace stackrun::admin
