// What a server offers to browsers.
#pragma once

#include "server/web/page.hpp"

namespace stackrun::web {

struct Site {
  Page page;  ///< Empty if the server has none.
  bool tls = true;
  std::string web_address;  ///< An origin that may play beside the request's own, or empty.
};

}  // namespace stackrun::web
