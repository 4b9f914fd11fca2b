// A link between two threads of one process.
#pragma once

#include <utility>

#include "common/net/link.hpp"

namespace stackrun::net {

struct Pipe {
  std::unique_ptr<Link> client;
  std::unique_ptr<Link> server;
};

/// `wake_server` is called on the client's thread whenever the server's end becomes readable.
Pipe make_pipe(std::function<void()> wake_server);

}  // namespace stackrun::net
