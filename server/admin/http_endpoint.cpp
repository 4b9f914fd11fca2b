#include "server/admin/http_endpoint.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "server/admin/prometheus.hpp"

namespace stackrun::admin {
namespace {

namespace http = boost::beast::http;
using Response = http::response<http::string_body>;

constexpr long max_http_connections = 32;
constexpr std::size_t max_http_request_bytes = 8 * 1024;
constexpr std::chrono::seconds http_timeout{5};

struct HttpConnection {
  HttpConnection(net::Tcp::socket taken, std::shared_ptr<void> counted)
      : socket(std::move(taken)), timer(socket.get_executor(), http_timeout), count(std::move(counted)) {}

  net::Tcp::socket socket;
  net::asio::steady_timer timer;
  std::shared_ptr<void> count;
  boost::beast::flat_buffer buffer{max_http_request_bytes};
  http::request<http::empty_body> request;
  Response response;
};

Response respond(host::Server& server, http::verb method, std::string target) {
  const auto reply = [&](http::status status, std::string body, const char* type = "text/plain") {
    Response response(status, 11, std::move(body));
    response.set(http::field::content_type, type);
    response.set(http::field::allow, "GET, HEAD");
    response.keep_alive(false);
    response.prepare_payload();
    if (method == http::verb::head) response.body().clear();
    return response;
  };
  if (method != http::verb::get && method != http::verb::head) {
    return reply(http::status::method_not_allowed, "Use GET.\n");
  }
  target.resize(std::min(target.size(), target.find('?')));
  if (target == "/metrics")
    return reply(http::status::ok, prometheus_text(server), "text/plain; version=0.0.4");
  if (target != "/healthz" && target != "/readyz") {
    return reply(http::status::not_found, "There are only /healthz, /readyz and /metrics.\n");
  }
  if (target == "/readyz" && server.draining())
    return reply(http::status::service_unavailable, "The server is draining.\n");
  try {
    server.check_health();
    return reply(http::status::ok, "ok\n");
  } catch (const std::runtime_error& fault) {
    return reply(http::status::service_unavailable, std::string(fault.what()) + "\n");
  }
}

}  // namespace

HttpEndpoint::HttpEndpoint(net::Tcp::acceptor acceptor, host::Server& server)
    : server_(server),
      listener_(std::move(acceptor), [this](net::Tcp::socket socket) { serve(std::move(socket)); }) {}

void HttpEndpoint::serve(net::Tcp::socket socket) {
  if (connection_count_.use_count() > max_http_connections) return;
  const auto connection = std::make_shared<HttpConnection>(std::move(socket), connection_count_);
  connection->timer.async_wait([weak = std::weak_ptr(connection)](const net::ErrorCode& /*cancelled*/) {
    net::ErrorCode ignored;
    if (const auto open = weak.lock()) std::ignore = open->socket.close(ignored);
  });
  http::async_read(
      connection->socket, connection->buffer, connection->request,
      [this, connection](const net::ErrorCode& error, std::size_t /*count*/) {
        if (error) return;
        connection->response =
            respond(server_, connection->request.method(), std::string(connection->request.target()));
        http::async_write(connection->socket, connection->response, [connection](auto... /*result*/) {});
      });
}

}  // namespace stackrun::admin
