#include "server/net/handshaker.hpp"

#include <spdlog/spdlog.h>

#include "common/net/sockets/address_key.hpp"
#include "common/wire/protocol.hpp"
#include "server/net/proxy_header.hpp"
#include "server/rooms/goodbye.hpp"

namespace stackrun::server_net {
namespace {

using namespace std::chrono_literals;
using rooms::Drop;
using rooms::send_goodbye;

constexpr net::Time handshake_timeout = 5s;
constexpr net::Time sweep_interval = 100ms;
/// A connection over a limit waits long enough for a dead one from its address to be evicted. The wait also
/// rate-limits the handshakes that are made only to send a refusal.
constexpr net::Time waiting_timeout = ConnectionLimiter::dead_after + sweep_interval;
/// Past these, a connection is closed with no reason given.
constexpr ConnectionLimiter::Limits waiting_limits{.total = 256, .per_address = 16};

/// A handshake record, and the first byte of its version. No frame of ours begins so.
constexpr std::string_view tls_record_prefix = "\x16\x03";

ConnectionLimiter::Limits admitted_limits(const Handshaker::Policy& policy) {
  return {.total = policy.max_connections, .per_address = policy.max_per_address, .replaces_dead = true};
}

ConnectionLimiter::Limits page_limits(const Handshaker::Policy& policy) {
  constexpr int connections_per_browser = 6;
  return {.total = policy.max_page_connections,
          .per_address = connections_per_browser * policy.max_per_address,
          .refill_seconds = 24};
}

/// Gives whether any bytes were read.
bool read_more(net::Link& link, std::string& unread) {
  std::array<char, 2048> buffer;
  const std::size_t count = link.read(buffer);
  unread.append(buffer.data(), count);
  return count > 0;
}

/// Gives whether there are enough to tell TLS, HTTP and the game apart.
bool read_prefix(net::Link& link, std::string& unread) {
  while (unread.size() < tls_record_prefix.size()) {
    if (!read_more(link, unread)) return false;
  }
  return true;
}

}  // namespace

Handshaker::Handshaker(Policy policy, const rooms::Services& services, OnAdmitted on_admitted)
    : policy_(std::move(policy)),
      metrics_(*services.metrics),
      on_admitted_(std::move(on_admitted)),
      admitted_limiter_(admitted_limits(policy_)),
      waiting_limiter_(waiting_limits),
      page_limiter_(page_limits(policy_)),
      downloads_(services.shares, policy_.max_per_address) {}

void Handshaker::set_policy(Policy policy) {
  policy_ = std::move(policy);
  admitted_limiter_.set_limits(admitted_limits(policy_));
  page_limiter_.set_limits(page_limits(policy_));
  downloads_.set_max_per_address(policy_.max_per_address);
}

void Handshaker::receive(net::Tcp::socket socket) {
  // Only a proxy's connections can reach this bound, because no limiter counts them before their header.
  if (std::ssize(pending_) >= policy_.max_connections + policy_.max_page_connections + waiting_limits.total) {
    return metrics_.count_drop(Drop::limit);
  }
  const net::Time now = net::steady_now();
  const auto position = pending_.emplace(pending_.end());
  position->deadline = now + handshake_timeout;
  auto link = std::make_unique<net::TcpLink>(std::move(socket));
  position->socket = link.get();
  position->link = std::move(link);
  position->socket->set_ready_callback([this, position] { advance(position, net::steady_now()); });
  for (const Subnet& proxy : policy_.proxies) {
    if (proxy.contains(position->socket->address())) position->phase = Phase::proxy_header;
  }
  advance(position, now);
}

net::Time Handshaker::run(net::Time now) {
  if (now >= next_sweep_) {
    next_sweep_ = now + sweep_interval;
    for (auto position = pending_.begin(); position != pending_.end();) advance(position++, now);
  }
  return pending_.empty() ? net::never : next_sweep_;
}

void Handshaker::advance(Iterator position, net::Time now) {
  PendingConnection& connection = *position;
  try {
    for (Phase before = Phase::done; connection.phase != before && connection.phase != Phase::done;) {
      before = std::exchange(connection.phase, step(connection, now));
    }
  } catch (const std::runtime_error& fault) {
    spdlog::warn("{}", fault.what());
    connection.phase = drop(Drop::protocol);
  }
  if (connection.phase != Phase::done) {
    const std::string& failure = connection.link->failure();
    if (failure.empty() && now < connection.deadline) return;
    drop(failure.empty() ? Drop::silent : Drop::closed);
  }
  pending_.erase(position);
}

Handshaker::Phase Handshaker::step(PendingConnection& connection, net::Time now) {
  switch (connection.phase) {
    case Phase::proxy_header: return read_proxy_header(connection);
    case Phase::page_slot: return take_page_slot(connection, now);
    case Phase::player_slot: return take_player_slot(connection, now);
    case Phase::first_bytes: return read_first_bytes(connection, now);
    case Phase::client_hello: return read_client_hello(connection);
    case Phase::handshake:
      return connection.secure->advance_handshake() ? Phase::first_decrypted_bytes : Phase::handshake;
    case Phase::first_decrypted_bytes: return read_first_decrypted_bytes(connection, now);
    case Phase::http: return serve_http(connection, now);
    case Phase::websocket: return accept_websocket(connection, now);
    case Phase::identity: return prove_identity(connection);
    case Phase::admit: return admit(connection);
    case Phase::done: break;
  }
  return Phase::done;
}

Handshaker::Phase Handshaker::read_proxy_header(PendingConnection& connection) {
  while (read_more(*connection.socket, connection.unread)) {
    if (const std::optional<ProxyHeader> header = parse_proxy_header(connection.unread)) {
      if (!header->client.empty()) connection.socket->set_address(header->client);
      connection.unread.erase(0, header->size_bytes);
      return Phase::page_slot;
    }
  }
  return Phase::proxy_header;
}

Handshaker::Phase Handshaker::take_page_slot(PendingConnection& connection, net::Time now) {
  net::TcpLink& socket = *connection.socket;
  socket.set_address(net::address_key_of(socket.address()));
  std::shared_ptr<net::ConnectionSlot> slot = page_limiter_.admit(socket.address(), now).slot;
  if (!slot) return as_player(connection, Phase::first_bytes);
  socket.set_slot(std::move(slot));
  connection.slot = Slot::page;
  connection.deadline = now + handshake_timeout;
  return Phase::first_bytes;
}

Handshaker::Phase Handshaker::as_player(PendingConnection& connection, Phase next) {
  if (connection.slot == Slot::player || connection.slot == Slot::waiting) return next;
  connection.after_player_slot = next;
  return Phase::player_slot;
}

Handshaker::Phase Handshaker::take_player_slot(PendingConnection& connection, net::Time now) {
  net::TcpLink& socket = *connection.socket;
  ConnectionLimiter::Decision decision = admitted_limiter_.admit(socket.address(), now);
  if (decision.slot) {
    socket.set_slot(std::move(decision.slot));
    connection.slot = Slot::player;
  } else if (std::exchange(connection.slot, Slot::waiting) != Slot::waiting) {
    std::shared_ptr<net::ConnectionSlot> waiting_slot = waiting_limiter_.admit(socket.address(), now).slot;
    if (!waiting_slot) {
      socket.abort();
      return drop(Drop::limit);
    }
    socket.set_slot(std::move(waiting_slot));
    connection.deadline = now + waiting_timeout;
    return Phase::player_slot;
  } else if (now < connection.deadline) {
    return Phase::player_slot;
  }
  connection.refusal = decision.refusal;
  connection.deadline = now + handshake_timeout;
  return connection.after_player_slot;
}

Handshaker::Phase Handshaker::read_first_bytes(PendingConnection& connection, net::Time now) {
  if (!read_prefix(*connection.link, connection.unread)) return Phase::first_bytes;
  const std::string first_bytes = std::exchange(connection.unread, {});
  connection.socket->put_back(first_bytes);
  if (web::begins_like_http(first_bytes)) return start_http(connection, now);
  if (!policy_.tls) return as_player(connection, Phase::admit);
  if (!first_bytes.starts_with(tls_record_prefix)) {
    send_goodbye(*connection.link, "This server uses TLS; connect with TLS on (without --tls off).");
    return drop(Drop::protocol);
  }
  std::unique_ptr<net::TcpLink> socket(static_cast<net::TcpLink*>(connection.link.release()));
  auto secure = std::make_unique<net::TlsLink>(std::move(socket), *policy_.tls);
  connection.secure = secure.get();
  connection.link = std::move(secure);
  return Phase::client_hello;
}

Handshaker::Phase Handshaker::read_client_hello(PendingConnection& connection) {
  const std::optional<bool> from_browser = connection.secure->read_client_hello();
  if (!from_browser) return Phase::client_hello;
  return *from_browser ? Phase::handshake : as_player(connection, Phase::handshake);
}

/// ALPN does not settle what is spoken: some proxies offer none for a WebSocket.
Handshaker::Phase Handshaker::read_first_decrypted_bytes(PendingConnection& connection, net::Time now) {
  if (!read_prefix(*connection.link, connection.unread)) return Phase::first_decrypted_bytes;
  const std::string first_bytes = std::exchange(connection.unread, {});
  connection.secure->put_back(first_bytes);
  return web::begins_like_http(first_bytes) ? start_http(connection, now)
                                            : as_player(connection, Phase::admit);
}

Handshaker::Phase Handshaker::start_http(PendingConnection& connection, net::Time now) {
  const web::HttpConnection::Options options{.encrypted = connection.secure != nullptr,
                                             .keep_alive = connection.slot == Slot::page,
                                             .refusal = connection.refusal};
  connection.http =
      std::make_unique<web::HttpConnection>(*connection.link, policy_.site, downloads_, options, now);
  connection.deadline = net::never;  // It keeps its own.
  return Phase::http;
}

Handshaker::Phase Handshaker::serve_http(PendingConnection& connection, net::Time now) {
  using enum web::HttpConnection::Status;
  switch (connection.http->advance(now)) {
    case open: return Phase::http;
    case wants_websocket: return as_player(connection, Phase::websocket);
    case finished: return connection.refusal.empty() ? Phase::done : drop(Drop::limit);
    case malformed: return drop(Drop::protocol);
    case timed_out: return drop(Drop::silent);
    case lost: break;
  }
  return drop(Drop::closed);
}

Handshaker::Phase Handshaker::accept_websocket(PendingConnection& connection, net::Time now) {
  const std::unique_ptr<web::HttpConnection> http = std::move(connection.http);
  std::unique_ptr<web::WebSocketLink> websocket = http->accept_websocket(std::move(connection.link));
  connection.identity.emplace(*websocket, http->origin());
  connection.link = std::move(websocket);
  connection.deadline = now + handshake_timeout;
  return Phase::identity;
}

Handshaker::Phase Handshaker::prove_identity(PendingConnection& connection) {
  using enum web::IdentityExchange::Status;
  const web::IdentityExchange::Status status = connection.identity->advance();
  if (status == waiting) return Phase::identity;
  return status == done ? Phase::admit : drop(Drop::protocol);
}

Handshaker::Phase Handshaker::admit(PendingConnection& connection) {
  if (!connection.refusal.empty()) {
    send_goodbye(*connection.link, connection.refusal);
    return drop(Drop::limit);
  }
  connection.socket->set_ready_callback(nullptr);
  on_admitted_(std::move(connection.link));
  return Phase::done;
}

Handshaker::Phase Handshaker::drop(Drop cause) {
  metrics_.count_drop(cause);
  return Phase::done;
}

}  // namespace stackrun::server_net
