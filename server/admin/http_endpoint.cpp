#include "server/admin/http_endpoint.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>

#include "server/admin/exposition.hpp"

namespace stackrun::admin {
namespace {

namespace http = boost::beast::http;
using Response = http::response<http::string_body>;

constexpr long max_open_calls = 32;
constexpr std::size_t max_http_request_bytes = 8 * 1024;
constexpr std::chrono::seconds call_time{5};

struct Call {
  Call(net::Tcp::socket taken, std::shared_ptr<void> counted)
      : socket(std::move(taken)), timer(socket.get_executor(), call_time), count(std::move(counted)) {}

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
    return reply(http::status::ok, expose_metrics(server), "text/plain; version=0.0.4");
  if (target != "/healthz") return reply(http::status::not_found, "There are only /healthz and /metrics.\n");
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
  if (calls_.use_count() > max_open_calls) return;
  const auto call = std::make_shared<Call>(std::move(socket), calls_);
  call->timer.async_wait([late = std::weak_ptr(call)](const net::ErrorCode& /*cancelled*/) {
    net::ErrorCode ignored;
    if (const auto open = late.lock()) std::ignore = open->socket.close(ignored);
  });
  http::async_read(call->socket, call->buffer, call->request,
                   [this, call](const net::ErrorCode& error, std::size_t /*count*/) {
                     if (error) return;
                     call->response =
                         respond(server_, call->request.method(), std::string(call->request.target()));
                     http::async_write(call->socket, call->response, [call](auto... /*result*/) {});
                   });
}

}  // namespace stackrun::admin
