// Empties a server of matches by a deadline, and tells its players.
#pragma once

#include "common/net/sockets/asio.hpp"
#include "server/host/server.hpp"

namespace stackrun::admin {

/// Belongs to the loop that runs the operator's commands.
class Drain {
 public:
  Drain(net::asio::io_context& loop, host::Server& server) : server_(server), timer_(loop) {}

  /// With no `time`, a drain that is under way keeps its deadline and a new one gets 15 minutes. Players are
  /// told only what is new.
  void start(std::optional<std::chrono::seconds> time, const std::string& reason);
  void cancel();
  /// In words.
  std::string time_left() const;

 private:
  using Clock = std::chrono::steady_clock;

  /// Waits for the reminder, or if that is past, for the deadline.
  void wait();
  void announce(const std::string& text);
  void announce_time_left();

  host::Server& server_;
  net::asio::steady_timer timer_;
  int waits_ = 0;  ///< Tells a wait that was cancelled too late from the present one.
  Clock::time_point deadline_;
  std::string reason_;
};

}  // namespace stackrun::admin
