#include "common/net/sockets/tls_link.hpp"

#include "common/net/sockets/openssl.hpp"

namespace stackrun::net {
namespace {

/// A game never sends enough to need one. Each costs a key derivation, and the room's limits never see it.
constexpr int max_key_updates = 16;

bool is_ip_address(const std::string& host) {
  ErrorCode error;
  std::ignore = asio::ip::make_address(host, error);
  return !error;
}

/// Whether an authority that this machine trusts signed the chain for `host`, and it is in date.
bool signed_by_authority(X509& certificate, STACK_OF(X509) * chain, const std::string& host) {
  // Loading the authorities takes tens of milliseconds, which most servers never need.
  if (X509_self_signed(&certificate, 0) == 1) return false;
  const Owned<X509_STORE> authorities(X509_STORE_new());
  const Owned<X509_STORE_CTX> check(X509_STORE_CTX_new());
  require_openssl(authorities && check && X509_STORE_set_default_paths(authorities.get()) == 1 &&
                  X509_STORE_CTX_init(check.get(), authorities.get(), &certificate, chain) == 1 &&
                  X509_STORE_CTX_set_default(check.get(), "ssl_server") == 1);
  X509_VERIFY_PARAM* const wanted = X509_STORE_CTX_get0_param(check.get());
  const int named = is_ip_address(host) ? X509_VERIFY_PARAM_set1_ip_asc(wanted, host.c_str())
                                        : X509_VERIFY_PARAM_set1_host(wanted, host.data(), host.size());
  const bool valid = named == 1 && X509_verify_cert(check.get()) == 1;
  ERR_clear_error();
  return valid;
}

}  // namespace

struct TlsLink::State {
  State(std::unique_ptr<TcpLink> taken, const TlsContext& context)
      : socket(std::move(taken)), ssl(SSL_new(context.get())) {
    require_openssl(ssl != nullptr);
    BIO* const stream = BIO_new(stream_methods());
    require_openssl(stream != nullptr);
    BIO_set_data(stream, this);
    SSL_set_bio(ssl.get(), stream, stream);
    SSL_set_app_data(ssl.get(), this);
  }

  static State& of(BIO* stream) { return *static_cast<State*>(BIO_get_data(stream)); }
  static State& of(const SSL* ssl) { return *static_cast<State*>(SSL_get_app_data(ssl)); }

  /// This BIO reports every failed read or write as "retry". The TcpLink reports real errors.
  static const BIO_METHOD* stream_methods() {
    static const Owned<BIO_METHOD> methods = [] {
      Owned<BIO_METHOD> made(BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "link"));
      require_openssl(made != nullptr);
      BIO_meth_set_read_ex(made.get(), [](BIO* stream, char* into, std::size_t size, std::size_t* count) {
        *count = of(stream).failure.empty() ? of(stream).socket->read({into, size}) : 0;
        return bio_result(stream, *count, BIO_FLAGS_READ);
      });
      BIO_meth_set_write_ex(made.get(),
                            [](BIO* stream, const char* from, std::size_t size, std::size_t* count) {
                              *count = of(stream).socket->write({from, size});
                              return bio_result(stream, *count, BIO_FLAGS_WRITE);
                            });
      BIO_meth_set_ctrl(made.get(), [](BIO* /*stream*/, int command, long /*number*/, void* /*data*/) {
        return command == BIO_CTRL_FLUSH ? 1L : 0L;
      });
      return made;
    }();
    return methods.get();
  }

  static int bio_result(BIO* stream, std::size_t count, int direction) {
    BIO_clear_retry_flags(stream);
    if (count == 0) BIO_set_flags(stream, direction | BIO_FLAGS_SHOULD_RETRY);
    return count == 0 ? 0 : 1;
  }

  static void count_key_updates(int sending, int /*version*/, int kind, const void* message, std::size_t size,
                                SSL* ssl, void* /*context*/) {
    const bool update = sending == 0 && kind == SSL3_RT_HANDSHAKE && size > 0 &&
                        *static_cast<const unsigned char*>(message) == SSL3_MT_KEY_UPDATE;
    if (update && ++of(ssl).key_updates > max_key_updates) of(ssl).failure = "The keys changed too often.";
  }

  /// A browser that is asked for a certificate may show its user a dialog.
  static int on_client_hello(SSL* ssl, int* /*alert*/, void* /*context*/) {
    const unsigned char* protocols = nullptr;
    std::size_t size = 0;
    const bool browser = SSL_client_hello_get0_ext(ssl, TLSEXT_TYPE_application_layer_protocol_negotiation,
                                                   &protocols, &size) == 1;
    if (browser) SSL_set_verify(ssl, SSL_VERIFY_NONE, nullptr);
    of(ssl).from_browser = browser;
    return of(ssl).stops_at_client_hello ? SSL_CLIENT_HELLO_RETRY : SSL_CLIENT_HELLO_SUCCESS;
  }

  static int verify_server(X509_STORE_CTX* shown, void* /*context*/) {
    State& self =
        of(static_cast<SSL*>(X509_STORE_CTX_get_ex_data(shown, SSL_get_ex_data_X509_STORE_CTX_idx())));
    try {
      X509& certificate = *X509_STORE_CTX_get0_cert(shown);
      const bool by_authority =
          signed_by_authority(certificate, X509_STORE_CTX_get0_untrusted(shown), self.server.host);
      self.trust->verify(self.server, {fingerprint_of(certificate), by_authority});
      return 1;
    } catch (const std::exception& refusal) {
      self.failure = refusal.what();
      X509_STORE_CTX_set_error(shown, X509_V_ERR_CERT_REJECTED);
      return 0;
    }
  }

  /// After a call that moved nothing: notes why, unless it only has to wait for the socket.
  void record_failure() {
    if (ERR_peek_error() == 0 && SSL_want(ssl.get()) != SSL_NOTHING) return;
    const bool not_tls = !established && ERR_GET_REASON(ERR_peek_error()) == SSL_R_WRONG_VERSION_NUMBER;
    const bool closed = (SSL_get_shutdown(ssl.get()) & SSL_RECEIVED_SHUTDOWN) != 0 && ERR_peek_error() == 0;
    const std::string cause = take_openssl_error();
    if (!failure.empty()) return;
    if (not_tls) {
      failure = "The server at " + server.text() +
                " does not use TLS; to play there unencrypted, turn TLS off (--tls off).";
    } else {
      failure = closed ? "The connection was closed." : "The secure connection failed (" + cause + ").";
    }
  }

  std::unique_ptr<TcpLink> socket;
  Owned<SSL> ssl;
  bool established = false;
  bool needs_input = false;  ///< OpenSSL has nothing more to give until the socket does.
  int key_updates = 0;
  std::string failure;
  std::string put_back_bytes;
  // Only at the server's end.
  bool stops_at_client_hello = false;
  std::optional<bool> from_browser;
  // Only at the client's end.
  Address server;
  std::shared_ptr<Trust> trust;
};

TlsLink::TlsLink(std::unique_ptr<TcpLink> socket, const TlsContext& context)
    : state_(std::make_unique<State>(std::move(socket), context)) {
  SSL_set_msg_callback(state_->ssl.get(), State::count_key_updates);
  SSL_CTX_set_client_hello_cb(context.get(), State::on_client_hello, nullptr);
  SSL_set_accept_state(state_->ssl.get());
}

TlsLink::TlsLink(std::unique_ptr<TcpLink> socket, const TlsContext& context, Address server,
                 std::shared_ptr<Trust> trust)
    : state_(std::make_unique<State>(std::move(socket), context)) {
  SSL* const ssl = state_->ssl.get();
  state_->server = std::move(server);
  state_->trust = std::move(trust);
  SSL_CTX_set_cert_verify_callback(context.get(), State::verify_server, nullptr);
  SSL_set_verify(ssl, SSL_VERIFY_PEER, nullptr);
  if (!is_ip_address(state_->server.host)) SSL_set_tlsext_host_name(ssl, state_->server.host.c_str());
  SSL_set_connect_state(ssl);
}

TlsLink::~TlsLink() {
  if (state_->established && failure().empty()) SSL_shutdown(state_->ssl.get());
  ERR_clear_error();
}

bool TlsLink::advance_handshake() {
  State& state = *state_;
  if (!state.failure.empty()) return false;
  // An error that other code left on this thread would be taken for this link's. Peeking is cheaper than
  // clearing.
  if (ERR_peek_error() != 0) ERR_clear_error();
  if (state.established) return true;
  state.established = SSL_do_handshake(state.ssl.get()) == 1;
  if (state.established) {
    if (state.trust) state.trust->confirm(state.server);
    return true;
  }
  state.record_failure();
  if (state.failure.empty() && !state.socket->failure().empty() && !address().empty()) {
    state.failure = "The server hung up before a secure connection was made; it may be full.";
  }
  return false;
}

std::optional<bool> TlsLink::read_client_hello() {
  state_->stops_at_client_hello = true;
  advance_handshake();
  state_->stops_at_client_hello = false;
  return state_->from_browser;
}

void TlsLink::put_back(std::string_view bytes) { state_->put_back_bytes.insert(0, bytes); }

std::size_t TlsLink::read(std::span<char> into) {
  State& state = *state_;
  if (!state.put_back_bytes.empty()) {
    const std::size_t count = state.put_back_bytes.copy(into.data(), into.size());
    state.put_back_bytes = state.put_back_bytes.substr(count);
    return count;
  }
  if ((state.needs_input && !state.socket->may_read()) || !advance_handshake()) return 0;
  std::size_t count = 0;
  if (SSL_read_ex(state.ssl.get(), into.data(), into.size(), &count) != 1) state.record_failure();
  state.needs_input = count == 0 || SSL_has_pending(state.ssl.get()) == 0;
  return count;
}

std::size_t TlsLink::write(std::string_view bytes) {
  std::size_t taken = 0;
  while (taken < bytes.size() && state_->socket->may_write() && advance_handshake()) {
    std::size_t count = 0;
    if (SSL_write_ex(state_->ssl.get(), bytes.data() + taken, bytes.size() - taken, &count) != 1) {
      state_->record_failure();
      break;
    }
    taken += count;
  }
  return taken;
}

const std::string& TlsLink::failure() const {
  return state_->failure.empty() ? state_->socket->failure() : state_->failure;
}

std::string TlsLink::address() const { return state_->socket->address(); }

bool TlsLink::set_when_ready(ReadyFlag& ready_flag) { return state_->socket->set_when_ready(ready_flag); }

std::string TlsLink::identity() const {
  const X509* const shown = state_->established ? SSL_get0_peer_certificate(state_->ssl.get()) : nullptr;
  return shown == nullptr ? "" : fingerprint_of(*shown);
}

TcpLink& TlsLink::socket() { return *state_->socket; }

}  // namespace stackrun::net
