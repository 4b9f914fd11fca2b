#include "client/platform/web/web_socket_link.hpp"

#include "client/platform/web/javascript.hpp"

STACKRUN_FROM_JAVASCRIPT(int, openSocket, ())
STACKRUN_FROM_JAVASCRIPT(void, closeSocket, (int socket))
STACKRUN_FROM_JAVASCRIPT(int, readSocket, (int socket, char* into, std::size_t size))
STACKRUN_FROM_JAVASCRIPT(int, writeSocket, (int socket, const char* bytes, std::size_t size))
STACKRUN_FROM_JAVASCRIPT(bool, socketWasOpen, (int socket))

namespace stackrun::platform {

WebSocketLink::WebSocketLink(std::string server) : socket_(openSocket()), server_(std::move(server)) {}

WebSocketLink::~WebSocketLink() { closeSocket(socket_); }

std::size_t WebSocketLink::read(std::span<char> into) {
  const int count = readSocket(socket_, into.data(), into.size());
  if (count >= 0) return count;
  // A browser does not tell a page why.
  failure_ = socketWasOpen(socket_) ? "The connection was lost."
                                    : "Cannot connect to " + server_ + "; the server may be gone or full.";
  return 0;
}

std::size_t WebSocketLink::write(std::string_view bytes) {
  return writeSocket(socket_, bytes.data(), bytes.size());
}

}  // namespace stackrun::platform
