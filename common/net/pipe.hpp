// A link between two threads of one process.
#pragma once

#include <utility>

#include "common/net/link.hpp"

namespace stackrun::net {

/// Who the server's end takes the client to be.
struct PipeClient {
  std::string address = "this process";
  std::string identity;
};

struct Pipe {
  std::unique_ptr<Link> client;
  std::unique_ptr<Link> server;
};

/// `wake_server` is called on the client's thread whenever the server's end becomes readable.
Pipe make_pipe(std::function<void()> wake_server, PipeClient client = {});

}  // namespace stackrun::net
