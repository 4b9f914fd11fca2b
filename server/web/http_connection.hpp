// Serves the HTTP requests of one connection, until it ends or asks for a WebSocket.
#pragma once

#include "server/web/download_limiter.hpp"
#include "server/web/site.hpp"
#include "server/web/websocket_link.hpp"

namespace stackrun::web {

/// Whether a connection that begins with these two bytes speaks HTTP. No game's first frame begins so.
bool begins_like_http(std::string_view first_bytes);

class HttpConnection {
 public:
  struct Options {
    bool encrypted = true;
    bool keep_alive = true;
    std::string_view refusal;  ///< If there is one, it is the response to all but a WebSocket.
  };
  enum class Status {
    open,
    wants_websocket,
    finished,   ///< Every request was answered.
    malformed,  ///< The last one was, and has been told so.
    timed_out,
    lost
  };

  /// `link` and `downloads` must outlive it.
  HttpConnection(net::Link& link, std::shared_ptr<const Site> site, DownloadLimiter& downloads,
                 const Options& options, net::Time now);
  ~HttpConnection();

  /// Call it when the link is ready, and several times a second, for as long as it gives `open`.
  Status advance(net::Time now);

  // After `wants_websocket`.
  std::string origin() const;
  /// `link` is the one that it has served. The result has failed if the request was not a valid handshake.
  std::unique_ptr<WebSocketLink> accept_websocket(std::unique_ptr<net::Link> link);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace stackrun::web
