// A link to the server that served the page.
#pragma once

#include "common/net/link.hpp"

namespace stackrun::platform {

class WebSocketLink final : public net::Link {
 public:
  /// Starts to connect, and to prove the browser's identity. `server` is its name in failures.
  explicit WebSocketLink(std::string server);
  WebSocketLink(const WebSocketLink&) = delete;
  WebSocketLink& operator=(const WebSocketLink&) = delete;
  ~WebSocketLink() override;

  std::size_t read(std::span<char> into) override;
  std::size_t write(std::string_view bytes) override;
  const std::string& failure() const override { return failure_; }
  std::string address() const override { return server_; }

 private:
  int socket_;
  std::string server_;
  std::string failure_;
};

}  // namespace stackrun::platform
