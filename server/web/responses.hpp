// Chooses the response to each HTTP request.
#pragma once

#include "server/web/request.hpp"
#include "server/web/site.hpp"

namespace stackrun::web {

struct Response {
  http::response_header<> header;
  std::string text;       ///< The body, if it is a sentence.
  std::string_view file;  ///< The body, if it is a file of the site.
};

Response text_response(http::status result, std::string_view sentence);

/// Gives nothing for a request that may become a player's WebSocket. `encrypted` is about its connection.
std::optional<Response> respond(const Request& request, const Site& site, bool encrypted);

}  // namespace stackrun::web
