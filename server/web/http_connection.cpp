#include "server/web/http_connection.hpp"

#include <sstream>

#include "server/web/responses.hpp"
// After Asio.
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/write.hpp>

namespace stackrun::web {
namespace {

using namespace std::chrono_literals;

/// Room for the cookies that other programs on the same host have set.
constexpr std::size_t max_request_bytes = 16 * 1024;
constexpr int max_requests = 100;
/// For a whole request, and so also for an idle connection.
constexpr net::Time request_timeout = 5s;
constexpr net::Time stall_timeout = 20s;
constexpr net::Time response_timeout = 5min;
/// One TLS record.
constexpr std::size_t chunk_bytes = 16 * 1024;
/// Charged beside each request's own bytes, so that the limit on bytes bounds the work of small requests too.
constexpr std::size_t request_overhead_bytes = 4096;

}  // namespace

bool begins_like_http(std::string_view first_bytes) {
  constexpr std::array<std::string_view, 9> methods = {"GET",     "HEAD",    "POST",  "PUT",  "DELETE",
                                                       "CONNECT", "OPTIONS", "TRACE", "PATCH"};
  return std::ranges::any_of(
      methods, [&](std::string_view method) { return first_bytes.starts_with(method.substr(0, 2)); });
}

struct HttpConnection::State {
  /// Also during a response, since only reading notices that the other end has gone.
  void receive() {
    std::array<char, 4096> buffer;
    while (unread.size() < max_request_bytes) {
      const std::size_t room = std::min(buffer.size(), max_request_bytes - unread.size());
      const std::size_t count = link.read({buffer.data(), room});
      if (count == 0) return;
      unread.append(buffer.data(), count);
    }
  }

  /// Gives false while the request is incomplete.
  bool take_request(net::Time now) {
    if (unread.empty()) return false;
    if (!parser) parser.emplace().header_limit(max_request_bytes);
    net::ErrorCode error;
    const std::size_t count = parser->put(net::asio::buffer(unread), error);
    unread.erase(0, count);
    request_bytes += count;
    const bool incomplete = error == http::error::need_more;
    if (error == http::error::header_limit ||
        request_bytes + (incomplete ? unread.size() : 0) >= max_request_bytes) {
      reject(http::status::request_header_fields_too_large, "The request is too large.", now);
    } else if (incomplete) {
      return false;
    } else if (error) {
      reject(http::status::bad_request, "The request is not valid HTTP.", now);
    } else {
      answer(now);
    }
    return true;
  }

  void reject(http::status result, std::string_view sentence, net::Time now) {
    request = {};
    after_response = Status::malformed;
    start(text_response(result, sentence), now);
  }

  void answer(net::Time now) {
    const bool has_body = !parser->is_done();
    request = {parser->release()};
    parser.reset();
    std::optional<Response> response = respond(request, *site, options.encrypted);
    if (has_body && (!response || response->header.result() != http::status::method_not_allowed))
      return reject(http::status::bad_request, "A request may have no body.", now);
    if (!response) {
      status = Status::wants_websocket;
      return;
    }
    if (!options.refusal.empty())
      response = text_response(http::status::service_unavailable, options.refusal);
    const bool redirected = site->tls && !options.encrypted;
    if (!options.keep_alive || request.version() < 11 || !request.keep_alive() || has_body || redirected ||
        answered + 1 >= max_requests) {
      after_response = Status::finished;
    }
    start(std::move(*response), now);
  }

  void start(Response response, net::Time now) {
    if (after_response != Status::open) response.header.set(http::field::connection, "close");
    std::ostringstream text;
    text << response.header;
    if (request.method() != http::verb::head) {
      text << response.text;
      unsent_file = response.file;
    }
    chunk = text.str();
    fill_chunk();
    unpaid_bytes += std::exchange(request_bytes, 0) + request_overhead_bytes;
    response_deadline = now + response_timeout;
    deadline = now + stall_timeout;
  }

  void fill_chunk() {
    const std::string_view part = unsent_file.substr(0, chunk_bytes - std::min(chunk_bytes, chunk.size()));
    chunk += part;
    unsent_file.remove_prefix(part.size());
    unpaid_bytes = chunk.size();
  }

  /// Gives whether the whole response is sent.
  bool send(net::Time now) {
    for (; !chunk.empty(); fill_chunk()) {
      if (unpaid_bytes > 0 && !downloads.take(link.address(), now, unpaid_bytes)) return false;
      unpaid_bytes = 0;
      chunk.erase(0, link.write(chunk));
      if (!chunk.empty()) return false;
      deadline = std::min(now + stall_timeout, response_deadline);
    }
    ++answered;
    status = after_response;
    deadline = now + request_timeout;
    return true;
  }

  net::Link& link;
  std::shared_ptr<const Site> site;
  DownloadLimiter& downloads;
  Options options;
  net::Time deadline;

  Status status = Status::open;
  Status after_response = Status::open;
  int answered = 0;
  std::string unread;
  std::optional<http::request_parser<http::empty_body>> parser;
  std::size_t request_bytes = 0;  ///< What `parser` has taken.
  Request request;
  std::string chunk;  ///< The next bytes of the response. Empty between responses.
  std::size_t unpaid_bytes = 0;
  std::string_view unsent_file;
  net::Time response_deadline{};
};

HttpConnection::HttpConnection(net::Link& link, std::shared_ptr<const Site> site, DownloadLimiter& downloads,
                               const Options& options, net::Time now)
    : state_(new State{link, std::move(site), downloads, options, now + request_timeout}) {}

HttpConnection::~HttpConnection() = default;

HttpConnection::Status HttpConnection::advance(net::Time now) {
  State& state = *state_;
  for (bool moved = true; moved && state.status == Status::open;) {
    state.receive();
    moved = state.chunk.empty() ? state.take_request(now) : state.send(now);
  }
  const bool connected = state.link.failure().empty();
  if (state.status != Status::open || (connected && now < state.deadline)) return state.status;
  const bool idle = state.answered > 0 && state.chunk.empty() && state.unread.empty() && !state.parser;
  if (idle) return Status::finished;
  return connected ? Status::timed_out : Status::lost;
}

std::string HttpConnection::origin() const {
  return std::string(state_->request.value_of(http::field::origin));
}

std::unique_ptr<WebSocketLink> HttpConnection::accept_websocket(std::unique_ptr<net::Link> link) {
  return std::make_unique<WebSocketLink>(std::move(link), state_->request, std::move(state_->unread));
}

}  // namespace stackrun::web
