// The sockets of a client program, with no Asio in sight.
#pragma once

#include "common/net/address.hpp"
#include "common/net/link.hpp"
#include "common/net/time.hpp"

namespace stackrun::net {

/// Must outlive the links that it dials.
class Network {
 public:
  Network();
  ~Network();

  Dialer dialer(const Address& address);
  /// Lets the links notice what has arrived. Call it before updating the sessions that own them.
  void poll();
  /// The same, but first sleeps until something arrives or `longest` has passed.
  void wait(Time longest);

 private:
  struct Loop;
  std::unique_ptr<Loop> loop_;
};

}  // namespace stackrun::net
