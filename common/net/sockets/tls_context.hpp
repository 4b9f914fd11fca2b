// The TLS settings that all the links of a server, or of one dialer, share.
#pragma once

#include <optional>

#include "common/net/sockets/credentials.hpp"

struct ssl_ctx_st;

namespace stackrun::net {

/// TLS 1.3 alone, with no resumption. Cheap to copy.
class TlsContext {
 public:
  /// Asks each client for an Ed25519 certificate, and lets in those who have none. A client that offers
  /// ALPN is a browser, and is not asked.
  static TlsContext for_server(const Credentials& credentials);
  static TlsContext for_client(const std::optional<Credentials>& identity);
  /// For a program that plays as a browser does.
  static TlsContext for_browser();

  ssl_ctx_st* get() const { return context_.get(); }

 private:
  explicit TlsContext(const std::optional<Credentials>& credentials);

  std::shared_ptr<ssl_ctx_st> context_;
};

}  // namespace stackrun::net
