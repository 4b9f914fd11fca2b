#include "common/net/sockets/network.hpp"

#include "common/net/sockets/system.hpp"
#include "common/net/sockets/tls_link.hpp"

namespace stackrun::net {

struct Network::Loop {
  asio::io_context io{1};
  asio::executor_work_guard<asio::io_context::executor_type> keep_running{io.get_executor()};
};

Network::Network() : loop_(std::make_unique<Loop>()) { raise_timer_resolution(); }

Network::~Network() = default;

Dialer Network::dialer(const Address& address, const DialOptions& options) {
  auto connect = [this, address] { return std::make_unique<TcpLink>(loop_->io, address); };
  if (!options.tls) return connect;
  const TlsContext context =
      options.as_browser ? TlsContext::for_browser() : TlsContext::for_client(options.identity);
  return [connect, address, context, trust = options.trust] {
    return std::make_unique<TlsLink>(connect(), context, address, trust);
  };
}

void Network::poll() { loop_->io.poll(); }

void Network::wait(Time longest) {
  loop_->io.run_one_for(longest);
  poll();
}

}  // namespace stackrun::net
