// An HTTP connection to a small site, over a link whose client is the fuzzer.
#pragma once

#include "server/web/http_connection.hpp"

namespace stackrun::fuzz {

struct ClientEnd {
  std::string to_server;
  std::string from_server;
  std::size_t room_bytes = SIZE_MAX;  ///< How much more the server can write.
};

struct WebConnection {
  explicit WebConnection(bool encrypted);

  ClientEnd client;
  net::Time now = std::chrono::hours(1);
  std::unique_ptr<net::Link> link;
  web::DownloadLimiter downloads{std::make_shared<rooms::Shares>(), 1};
  web::HttpConnection http;
};

}  // namespace stackrun::fuzz
