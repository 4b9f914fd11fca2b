// A request as Beast parses it. Only this folder's .cpp files include it, because it is slow to compile.
#pragma once

#include "common/net/sockets/asio.hpp"
// After Asio.
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/message.hpp>

namespace stackrun::web {

namespace http = boost::beast::http;

struct Request : http::request<http::empty_body> {
  /// Empty if the request has no such header.
  std::string_view value_of(http::field name) const {
    const auto value = (*this)[name];
    return {value.data(), value.size()};
  }

  std::string_view path() const {
    const std::string_view whole(target().data(), target().size());
    return whole.substr(0, whole.find('?'));
  }
};

}  // namespace stackrun::web
