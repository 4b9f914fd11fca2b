#include "server/net/handshaker.hpp"

#include <spdlog/spdlog.h>

#include "common/net/sockets/address_key.hpp"
#include "common/wire/frame.hpp"
#include "common/wire/protocol.hpp"
#include "proto/wire.pb.h"
#include "server/net/proxy_header.hpp"

namespace stackrun::server_net {
namespace {

using namespace std::chrono_literals;
using rooms::Drop;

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

void send_goodbye(net::Link& link, std::string_view reason) {
  pb::ServerMessage message;
  message.set_goodbye(std::string(reason));
  link.write(wire::frame_of(message));
}

/// Gives whether any bytes were read.
bool read_more(net::Link& link, std::string& unread) {
  std::array<char, 2048> buffer;
  const std::size_t count = link.read(buffer);
  unread.append(buffer.data(), count);
  return count > 0;
}

}  // namespace

Handshaker::Handshaker(Policy policy, rooms::Metrics& metrics, OnAdmitted on_admitted)
    : policy_(std::move(policy)),
      metrics_(metrics),
      on_admitted_(std::move(on_admitted)),
      admitted_limiter_(admitted_limits(policy_)),
      waiting_limiter_(waiting_limits) {}

void Handshaker::set_policy(Policy policy) {
  policy_ = std::move(policy);
  admitted_limiter_.set_limits(admitted_limits(policy_));
}

void Handshaker::receive(net::Tcp::socket socket) {
  // Only a proxy's connections can reach this bound, because no limiter counts them before their header.
  if (std::ssize(pending_) >= policy_.max_connections + waiting_limits.total) {
    return metrics_.count_drop(Drop::limit);
  }
  const net::Time now = net::steady_now();
  const auto position = pending_.emplace(pending_.end());
  position->deadline = now + handshake_timeout;
  position->socket = std::make_unique<net::TcpLink>(std::move(socket));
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
    const std::string& failure =
        connection.secure ? connection.secure->failure() : connection.socket->failure();
    if (failure.empty() && now < connection.deadline) return;
    drop(failure.empty() ? Drop::silent : Drop::closed);
  }
  pending_.erase(position);
}

Handshaker::Phase Handshaker::step(PendingConnection& connection, net::Time now) {
  switch (connection.phase) {
    case Phase::proxy_header: return read_proxy_header(connection);
    case Phase::limits: return apply_limits(connection, now);
    case Phase::first_bytes: return read_first_bytes(connection);
    default:
      if (!connection.secure->advance_handshake()) return Phase::handshake;
      connection.secure->socket().set_ready_callback(nullptr);
      return finish(std::move(connection.secure), connection.refusal);
  }
}

Handshaker::Phase Handshaker::read_proxy_header(PendingConnection& connection) {
  while (read_more(*connection.socket, connection.unread)) {
    if (const std::optional<ProxyHeader> header = parse_proxy_header(connection.unread)) {
      if (!header->client.empty()) connection.socket->set_address(header->client);
      connection.unread.erase(0, header->size_bytes);
      return Phase::limits;
    }
  }
  return Phase::proxy_header;
}

Handshaker::Phase Handshaker::apply_limits(PendingConnection& connection, net::Time now) {
  net::TcpLink& socket = *connection.socket;
  if (!connection.waiting) socket.set_address(net::address_key_of(socket.address()));
  ConnectionLimiter::Decision decision = admitted_limiter_.admit(socket.address(), now);
  if (decision.slot) {
    socket.set_slot(std::move(decision.slot));
  } else if (!std::exchange(connection.waiting, true)) {
    std::shared_ptr<net::ConnectionSlot> waiting_slot = waiting_limiter_.admit(socket.address(), now).slot;
    if (!waiting_slot) {
      socket.abort();
      return drop(Drop::limit);
    }
    socket.set_slot(std::move(waiting_slot));
    connection.deadline = now + waiting_timeout;
    return Phase::limits;
  } else if (now < connection.deadline) {
    return Phase::limits;
  }
  connection.refusal = decision.refusal;
  connection.deadline = now + handshake_timeout;
  return Phase::first_bytes;
}

Handshaker::Phase Handshaker::read_first_bytes(PendingConnection& connection) {
  while (policy_.tls && connection.unread.size() < tls_record_prefix.size()) {
    if (!read_more(*connection.socket, connection.unread)) return Phase::first_bytes;
  }
  if (policy_.tls && !connection.unread.starts_with(tls_record_prefix)) {
    send_goodbye(*connection.socket, "This server uses TLS; connect with TLS on (without --tls off).");
    return drop(Drop::protocol);
  }
  connection.socket->put_back(connection.unread);
  if (policy_.tls) {
    connection.secure = std::make_unique<net::TlsLink>(std::move(connection.socket), *policy_.tls);
    return Phase::handshake;
  }
  connection.socket->set_ready_callback(nullptr);
  return finish(std::move(connection.socket), connection.refusal);
}

Handshaker::Phase Handshaker::finish(std::unique_ptr<net::Link> link, std::string_view refusal) {
  if (!refusal.empty()) {
    send_goodbye(*link, refusal);
    return drop(Drop::limit);
  }
  on_admitted_(std::move(link));
  return Phase::done;
}

Handshaker::Phase Handshaker::drop(Drop cause) {
  metrics_.count_drop(cause);
  return Phase::done;
}

}  // namespace stackrun::server_net
