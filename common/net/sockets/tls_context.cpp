#include "common/net/sockets/tls_context.hpp"

#include "common/net/sockets/openssl.hpp"

namespace stackrun::net {
namespace {

/// The one protocol that is offered or chosen by ALPN, after its length.
constexpr std::string_view http_alpn = "\x08http/1.1";

/// An identity takes about 300 bytes, and a connection keeps what it was sent.
constexpr long max_client_chain_bytes = 4096;

/// A player's identity is their key. The handshake proves that they hold it, so no issuer is needed.
int accept_any_issuer(X509_STORE_CTX* /*chain*/, void* /*context*/) { return 1; }

int choose_http(SSL* /*ssl*/, const unsigned char** chosen, unsigned char* chosen_size,
                const unsigned char* offered, unsigned offered_size, void* /*context*/) {
  const int result = SSL_select_next_proto(const_cast<unsigned char**>(chosen), chosen_size,
                                           reinterpret_cast<const unsigned char*>(http_alpn.data()),
                                           http_alpn.size(), offered, offered_size);
  return result == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_ALERT_FATAL;
}

}  // namespace

TlsContext::TlsContext(const std::optional<Credentials>& credentials)
    : context_(SSL_CTX_new(TLS_method()), SSL_CTX_free) {
  SSL_CTX* const context = get();
  require_openssl(context != nullptr && SSL_CTX_set_min_proto_version(context, TLS1_3_VERSION) == 1 &&
                  SSL_CTX_set_ciphersuites(context,
                                           "TLS_AES_128_GCM_SHA256:TLS_CHACHA20_POLY1305_SHA256:"
                                           "TLS_AES_256_GCM_SHA384") == 1);
  // An idle link holds no record buffers, and one read of the socket fetches a record's head and body.
  SSL_CTX_set_mode(context, SSL_MODE_RELEASE_BUFFERS | SSL_MODE_ENABLE_PARTIAL_WRITE |
                                SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_NO_AUTO_CHAIN);
  SSL_CTX_set_read_ahead(context, 1);
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context, 0);
  if (!credentials) return;

  const Credentials::Keys& keys = credentials->keys();
  require_openssl(SSL_CTX_use_certificate(context, keys.chain.front().get()) == 1 &&
                  SSL_CTX_use_PrivateKey(context, keys.key.get()) == 1);
  for (std::size_t index = 1; index < keys.chain.size(); ++index) {
    require_openssl(SSL_CTX_add1_chain_cert(context, keys.chain[index].get()) == 1);
  }
}

TlsContext TlsContext::for_server(const Credentials& credentials) {
  TlsContext context(credentials);
  SSL_CTX_set_verify(context.get(), SSL_VERIFY_PEER, nullptr);
  SSL_CTX_set_cert_verify_callback(context.get(), accept_any_issuer, nullptr);
  SSL_CTX_set_max_cert_list(context.get(), max_client_chain_bytes);
  SSL_CTX_set_alpn_select_cb(context.get(), choose_http, nullptr);
  // Finite-field groups would let a client choose handshakes that cost a hundred times more.
  require_openssl(SSL_CTX_set1_client_sigalgs_list(context.get(), "ed25519") == 1 &&
                  SSL_CTX_set1_groups_list(context.get(), "X25519:P-256") == 1);
  return context;
}

TlsContext TlsContext::for_client(const std::optional<Credentials>& identity) { return TlsContext(identity); }

TlsContext TlsContext::for_browser() {
  TlsContext context(std::nullopt);
  require_openssl(SSL_CTX_set_alpn_protos(context.get(),
                                          reinterpret_cast<const unsigned char*>(http_alpn.data()),
                                          http_alpn.size()) == 0);
  return context;
}

}  // namespace stackrun::net
