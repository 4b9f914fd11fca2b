#include "server/web/responses.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/beast/http/rfc7230.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

namespace stackrun::web {
namespace {

using http::field;
using http::status;

constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; style-src 'self'; "
    "font-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'";

Response response_with(status result) {
  Response response;
  response.header.result(result);
  response.header.set("X-Content-Type-Options", "nosniff");
  response.header.set("Referrer-Policy", "no-referrer");
  response.header.set("Content-Security-Policy", content_security_policy);
  return response;
}

bool has_one_valid_host(const Request& request) {
  const std::string_view host = request.value_of(field::host);
  return request.count(field::host) == 1 && !host.empty() && std::ranges::all_of(host, [](char letter) {
           return std::isalnum(letter, std::locale::classic()) ||
                  std::string_view(".-_:[]").find(letter) != std::string_view::npos;
         });
}

bool accepts_encoding(const Request& request, const char* encoding) {
  for (const auto& [name, parameters] : http::ext_list(request[field::accept_encoding])) {
    if (!boost::beast::iequals(name, encoding)) continue;
    return std::none_of(parameters.begin(), parameters.end(), [](const auto& parameter) {
      const bool zero = parameter.second.find_first_not_of("0.") == std::string_view::npos;
      return boost::beast::iequals(parameter.first, "q") && zero;
    });
  }
  return false;
}

/// Tags are compared weakly, so a proxy may have added or removed the W/.
bool has_current_copy(const Request& request, std::string_view etag) {
  const std::string_view known = request.value_of(field::if_none_match);
  return !etag.empty() && (known == "*" || known.find(etag.substr(etag.find('"'))) != std::string_view::npos);
}

Response file_response(const Request& request, const PageFile& file) {
  const bool unchanged = has_current_copy(request, file.etag);
  Response response = response_with(unchanged ? status::not_modified : status::ok);
  http::response_header<>& header = response.header;
  header.set(field::cache_control, file.etag.empty() ? "public, max-age=31536000, immutable" : "no-cache");
  header.set(field::vary, "Accept-Encoding");
  if (!file.etag.empty()) header.set(field::etag, file.etag);
  if (unchanged) return response;

  response.file = file.plain;
  if (file.brotli && accepts_encoding(request, "br")) {
    response.file = *file.brotli;
    header.set(field::content_encoding, "br");
  } else if (file.gzip && accepts_encoding(request, "gzip")) {
    response.file = *file.gzip;
    header.set(field::content_encoding, "gzip");
  }
  header.set(field::content_type, std::string(file.content_type));
  header.set(field::content_length, std::to_string(response.file.size()));
  return response;
}

/// Not permanent, because browsers would remember that after TLS has been turned off.
Response redirect_to_https(const Request& request) {
  Response response = text_response(status::temporary_redirect, "This server uses https.");
  response.header.set(field::location,
                      "https://" + std::string(request[field::host]) + std::string(request.target()));
  return response;
}

bool has_allowed_origin(const Request& request, const Site& site) {
  const auto origin_is = [&](const std::string& allowed) {
    return boost::iequals(request.value_of(field::origin), allowed, std::locale::classic());
  };
  const std::string host(request[field::host]);
  // With TLS off here, a proxy in front may still have it on.
  return request.count(field::origin) == 1 &&
         (origin_is("https://" + host) || (!site.tls && origin_is("http://" + host)) ||
          (!site.web_address.empty() && origin_is(site.web_address)));
}

std::optional<Response> refuse_websocket(const Request& request, const Site& site) {
  if (!has_allowed_origin(request, site)) {
    return text_response(status::forbidden,
                         "Only this server's own page may play here; behind a proxy, set web-address.");
  }
  if (boost::beast::websocket::is_upgrade(request)) return std::nullopt;
  return text_response(status::bad_request, "This path takes only a WebSocket.");
}

}  // namespace

Response text_response(status result, std::string_view sentence) {
  Response response = response_with(result);
  response.text = std::string(sentence) + "\n";
  response.header.set(field::cache_control, "no-store");
  response.header.set(field::content_type, "text/plain; charset=utf-8");
  response.header.set(field::content_length, std::to_string(response.text.size()));
  return response;
}

std::optional<Response> respond(const Request& request, const Site& site, bool encrypted) {
  if (request.method() != http::verb::get && request.method() != http::verb::head) {
    Response response = text_response(status::method_not_allowed, "Use GET.");
    response.header.set(field::allow, "GET, HEAD");
    return response;
  }
  const std::string_view path = request.path();
  if (!has_one_valid_host(request) || !path.starts_with('/'))
    return text_response(status::bad_request, "A request needs one Host, and a path that begins with /.");
  if (site.tls && !encrypted) return redirect_to_https(request);
  if (path == "/play") return refuse_websocket(request, site);
  if (const auto file = site.page.find(path); file != site.page.end())
    return file_response(request, file->second);
  return text_response(status::not_found,
                       path == "/"
                           ? "This Stackrun server has no page for browsers; its host can build one "
                             "with ./dev web, and then reload or restart the server."
                           : "There is no such file. The game is at /, and a room's link ends in /#CODE.");
}

}  // namespace stackrun::web
