#include "server/net/handshaker.hpp"

#include <spdlog/spdlog.h>

#include "common/wire/frame.hpp"
#include "common/wire/protocol.hpp"
#include "proto/wire.pb.h"
#include "server/net/proxy_header.hpp"

namespace stackrun::server_net {
namespace {

using namespace std::chrono_literals;
using rooms::Drop;

constexpr net::Time handshake_time = 5s;
constexpr net::Time sweep_interval = 100ms;
/// Somebody over a limit waits until any dead connection of theirs has shown itself to be dead. The wait also
/// paces the handshakes that it takes to tell people why they are turned away.
constexpr net::Time waiting_time = ConnectionLimiter::dead_after + sweep_interval;
/// Past these, a connection is closed with no reason given.
constexpr ConnectionLimiter::Limits waiting_limits{.in_all = 256, .per_address = 16};

/// A handshake record, and the first byte of its version. No frame of ours begins so.
constexpr std::string_view tls_opening = "\x16\x03";

void say_goodbye(net::Link& link, std::string_view reason) {
  pb::ServerMessage message;
  message.set_goodbye(std::string(reason));
  link.write(wire::frame_of(message));
}

/// Gives whether anything came.
bool read_more(net::Link& link, std::string& unread) {
  std::array<char, 2048> buffer;
  const std::size_t count = link.read(buffer);
  unread.append(buffer.data(), count);
  return count > 0;
}

}  // namespace

Handshaker::Handshaker(Policy policy, rooms::Metrics& metrics, Admitted admitted)
    : policy_(std::move(policy)),
      metrics_(metrics),
      admitted_(std::move(admitted)),
      inside_({policy_.max_connections, policy_.max_per_address, true}),
      waiting_(waiting_limits) {}

void Handshaker::receive(net::Tcp::socket socket) {
  // Only a proxy's connections can pile up so far, because they are not counted until their header comes.
  if (std::ssize(arrivals_) >= policy_.max_connections + waiting_limits.in_all) {
    return metrics_.count_drop(Drop::limit);
  }
  const net::Time now = net::steady_now();
  const auto place = arrivals_.emplace(arrivals_.end());
  place->deadline = now + handshake_time;
  place->socket = std::make_unique<net::TcpLink>(std::move(socket));
  place->socket->watch([this, place] { advance(place, net::steady_now()); });
  for (const Subnet& proxy : policy_.proxies) {
    if (proxy.contains(place->socket->address())) place->stage = Stage::proxy_header;
  }
  advance(place, now);
}

net::Time Handshaker::run(net::Time now) {
  if (now >= next_sweep_) {
    next_sweep_ = now + sweep_interval;
    for (auto place = arrivals_.begin(); place != arrivals_.end();) advance(place++, now);
  }
  return arrivals_.empty() ? net::never : next_sweep_;
}

void Handshaker::advance(Place place, net::Time now) {
  Arrival& arrival = *place;
  try {
    for (Stage before = Stage::done; arrival.stage != before && arrival.stage != Stage::done;) {
      before = std::exchange(arrival.stage, step(arrival, now));
    }
  } catch (const std::runtime_error& fault) {
    spdlog::warn("{}", fault.what());
    arrival.stage = drop(Drop::protocol);
  }
  if (arrival.stage != Stage::done) {
    const std::string& failure = arrival.secure ? arrival.secure->failure() : arrival.socket->failure();
    if (failure.empty() && now < arrival.deadline) return;
    drop(failure.empty() ? Drop::silent : Drop::closed);
  }
  arrivals_.erase(place);
}

Handshaker::Stage Handshaker::step(Arrival& arrival, net::Time now) {
  switch (arrival.stage) {
    case Stage::proxy_header: return read_proxy_header(arrival);
    case Stage::limits: return apply_limits(arrival, now);
    case Stage::first_bytes: return read_first_bytes(arrival);
    default:
      if (!arrival.secure->shake_hands()) return Stage::handshake;
      arrival.secure->socket().watch(nullptr);
      return conclude(std::move(arrival.secure), arrival.refusal);
  }
}

Handshaker::Stage Handshaker::read_proxy_header(Arrival& arrival) {
  while (read_more(*arrival.socket, arrival.unread)) {
    if (const std::optional<ProxyHeader> header = parse_proxy_header(arrival.unread)) {
      if (!header->client.empty()) arrival.socket->set_address(header->client);
      arrival.unread.erase(0, header->size_bytes);
      return Stage::limits;
    }
  }
  return Stage::proxy_header;
}

Handshaker::Stage Handshaker::apply_limits(Arrival& arrival, net::Time now) {
  net::TcpLink& socket = *arrival.socket;
  if (!arrival.waiting) socket.set_address(net::address_key_of(socket.address()));
  ConnectionLimiter::Decision decision = inside_.admit(socket.address(), now);
  if (decision.permit) {
    socket.hold(std::move(decision.permit));
  } else if (!std::exchange(arrival.waiting, true)) {
    std::shared_ptr<net::Permit> place = waiting_.admit(socket.address(), now).permit;
    if (!place) {
      socket.abort();
      return drop(Drop::limit);
    }
    socket.hold(std::move(place));
    arrival.deadline = now + waiting_time;
    return Stage::limits;
  } else if (now < arrival.deadline) {
    return Stage::limits;
  }
  arrival.refusal = decision.refusal;
  arrival.deadline = now + handshake_time;
  return Stage::first_bytes;
}

Handshaker::Stage Handshaker::read_first_bytes(Arrival& arrival) {
  while (policy_.tls && arrival.unread.size() < tls_opening.size()) {
    if (!read_more(*arrival.socket, arrival.unread)) return Stage::first_bytes;
  }
  if (policy_.tls && !arrival.unread.starts_with(tls_opening)) {
    say_goodbye(*arrival.socket, "This server uses TLS; connect with TLS on (without --tls off).");
    return drop(Drop::protocol);
  }
  arrival.socket->put_back(arrival.unread);
  if (policy_.tls) {
    arrival.secure = std::make_unique<net::TlsLink>(std::move(arrival.socket), *policy_.tls);
    return Stage::handshake;
  }
  arrival.socket->watch(nullptr);
  return conclude(std::move(arrival.socket), arrival.refusal);
}

Handshaker::Stage Handshaker::conclude(std::unique_ptr<net::Link> link, std::string_view refusal) {
  if (!refusal.empty()) {
    say_goodbye(*link, refusal);
    return drop(Drop::limit);
  }
  admitted_(std::move(link));
  return Stage::done;
}

Handshaker::Stage Handshaker::drop(Drop cause) {
  metrics_.count_drop(cause);
  return Stage::done;
}

}  // namespace stackrun::server_net
