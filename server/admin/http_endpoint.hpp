// Serves /healthz, /readyz and /metrics. It logs nothing, so that probes do not fill the log.
#pragma once

#include "server/host/server.hpp"
#include "server/net/listener.hpp"

namespace stackrun::admin {

class HttpEndpoint {
 public:
  HttpEndpoint(net::Tcp::acceptor acceptor, host::Server& server);

 private:
  void serve(net::Tcp::socket socket);

  host::Server& server_;
  std::shared_ptr<void> connection_count_ = std::make_shared<int>();  ///< Each connection holds a copy.
  server_net::Listener<net::Tcp> listener_;
};

}  // namespace stackrun::admin
