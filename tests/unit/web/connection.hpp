// An HTTP connection on a pipe, with the test as its client and its clock.
#pragma once

#include <array>

#include "common/net/pipe.hpp"
#include "server/web/http_connection.hpp"

namespace stackrun::web {

inline std::string read_all(net::Link& link) {
  std::string bytes;
  std::array<char, 4096> buffer{};
  while (const std::size_t count = link.read(buffer)) bytes.append(buffer.data(), count);
  return bytes;
}

inline std::string get(const std::string& target, const std::string& headers = "") {
  return "GET " + target + " HTTP/1.1\r\nHost: game.test:7450\r\n" + headers + "\r\n";
}

struct Connection {
  explicit Connection(const Site& site = {}, const HttpConnection::Options& options = {},
                      int max_per_address = 128)
      : downloads(shares, max_per_address),
        http(*pipe.server, std::make_shared<Site>(site), downloads, options, now) {}

  /// Gives all that the server sends without waiting for time to pass.
  std::string ask(std::string_view request) {
    pipe.client->write(request);
    std::string response;
    for (std::size_t before = 1; before != response.size(); response += read_all(*pipe.client)) {
      before = response.size();
      status = http.advance(now);
    }
    return response;
  }

  net::Time now = std::chrono::hours(1);
  net::Pipe pipe = net::make_pipe(nullptr);
  std::shared_ptr<rooms::Shares> shares = std::make_shared<rooms::Shares>();
  DownloadLimiter downloads;
  HttpConnection http;
  HttpConnection::Status status = HttpConnection::Status::open;
};

}  // namespace stackrun::web
