// A link that runs TLS over a TCP link.
#pragma once

#include "common/net/sockets/tcp_link.hpp"
#include "common/net/sockets/tls_context.hpp"
#include "common/net/trust.hpp"

namespace stackrun::net {

/// OpenSSL reads and writes the socket only when the loop has found it ready. `read` and `write` carry the
/// handshake forward, and move no bytes until it is complete.
class TlsLink final : public Link {
 public:
  /// The server's end.
  TlsLink(std::unique_ptr<TcpLink> socket, const TlsContext& context);
  /// The client's end. It shows its own certificate only to a server that `trust` accepts.
  TlsLink(std::unique_ptr<TcpLink> socket, const TlsContext& context, Address server,
          std::shared_ptr<Trust> trust);
  ~TlsLink() override;

  std::size_t read(std::span<char> into) override;
  /// Bytes that are not taken must be offered again, because they may be half sent.
  std::size_t write(std::string_view bytes) override;
  const std::string& failure() const override;
  std::string address() const override;
  bool set_when_ready(ReadyFlag& ready_flag) override;
  std::string identity() const override;

  /// Carries the handshake forward, and gives whether the link is ready for use.
  bool advance_handshake();
  /// At the server's end: carries the handshake only as far as the client's first message, which costs no
  /// cryptography. Once that has arrived, gives whether it is a browser's.
  std::optional<bool> read_client_hello();
  /// Makes `bytes` the next that are read.
  void put_back(std::string_view bytes);
  /// Moving this to another loop moves the whole link.
  TcpLink& socket();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace stackrun::net
