// The one place that includes Asio: Boost 1.74 does not compile as C++20 unless <utility> comes first.
#pragma once

#include <utility>

#define BOOST_ASIO_DISABLE_CO_AWAIT
// Sockets move between loops. A completion port may refuse to let one go, as Wine's does.
#define BOOST_ASIO_DISABLE_IOCP
#include <boost/asio/connect.hpp>
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>

namespace stackrun::net {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;

/// A socket that takes both families shows IPv4 addresses in IPv6 form. This converts them back to IPv4.
inline asio::ip::address unmapped(const asio::ip::address& address) {
  if (!address.is_v6() || !address.to_v6().is_v4_mapped()) return address;
  return asio::ip::make_address_v4(asio::ip::v4_mapped, address.to_v6());
}

}  // namespace stackrun::net
