// A client's connection to a server: the hello, keepalive pings, and reconnecting.
#pragma once

#include <array>
#include <optional>

#include "common/net/time.hpp"
#include "common/wire/channel.hpp"
#include "proto/wire.pb.h"

namespace stackrun::session {

class Connection {
 public:
  Connection(net::Dialer dial, pb::Hello hello) : dial_(std::move(dial)), hello_(std::move(hello)) {}

  /// Opens a new link, in place of any old one, and sends the hello.
  void dial(net::Time now);
  void hang_up();
  /// For the hellos of later links.
  void set_name(const std::string& name) { hello_.set_name(name); }
  bool is_dialled() const { return channel_.has_value(); }

  /// Gives the next message. Pongs are handled here. Throws ProtocolError.
  bool receive(pb::ServerMessage& message, net::Time now);
  /// Does nothing while there is no link.
  void send(const pb::ClientMessage& message);
  /// Sends a ping. Until its pong, replies to what was sent before it may still be on their way.
  void send_barrier(net::Time now);
  bool awaits_barrier() const { return awaits_barrier_; }
  /// Pings when that is due, and writes all that has been sent.
  void flush(net::Time now);

  /// One sentence on why the link is dead, or nothing.
  std::string failure(net::Time now) const;
  /// The shortest of the last few, so that one stall does not count.
  net::Time round_trip() const;
  /// How long a ping has gone with nothing received.
  net::Time silence(net::Time now) const;
  std::uint64_t bytes_received() const;

 private:
  void ping(net::Time now);

  net::Dialer dial_;
  pb::Hello hello_;
  std::optional<wire::Channel> channel_;
  std::uint64_t bytes_of_old_links_ = 0;
  std::uint32_t pings_ = 0;
  net::Time pinged_at_{};
  bool awaiting_pong_ = false;
  bool awaits_barrier_ = false;
  net::Time last_heard_{};
  std::array<net::Time, 3> round_trips_{};
  std::size_t pongs_ = 0;
};

}  // namespace stackrun::session
