// The real lobby, rooms and house bots, on a virtual clock and a simulated network.
#pragma once

#include <deque>

#include "server/bots/bot_pool.hpp"
#include "server/rooms/lobby.hpp"
#include "server/rooms/task_queue.hpp"
#include "tools/sim/virtual/virtual_connection.hpp"
#include "tools/sim/virtual/virtual_storage.hpp"

namespace stackrun::sim {

rooms::LevelCatalogPtr shipped_levels();

/// Everything follows from the seed. It must outlive the links that it gives out.
class VirtualServer {
 public:
  /// The clock moves in quarters of a tick.
  static constexpr int steps_per_tick = 4;

  explicit VirtualServer(std::uint64_t seed, int loops = 2);

  /// Where a client sits. Its conditions apply to each link that it dials.
  struct Line {
    NetworkConditions conditions;
    std::string address = "127.0.0.1";  ///< This one has no limit on its share.
    std::string identity;
    bool down = false;                              ///< Links that it dials are cut at once.
    std::shared_ptr<VirtualConnection> connection;  ///< Of its latest link.
    /// If set, the server gets what this makes of its end of each link.
    std::function<std::unique_ptr<net::Link>(std::unique_ptr<net::Link>)> wrap_server_end;
  };
  /// The line must outlive the dialer.
  net::Dialer dialer(Line& line);
  net::Dialer dialer(NetworkConditions conditions = {}) {
    return dialer(lines_.emplace_back(Line{conditions}));
  }

  /// Moves the clock on by one step, and lets the server and its bots do what is due.
  void step();
  net::Time now() const { return now_; }
  /// Which quarter of a tick this is. A client that updates in one of them runs at 60 frames a second.
  int phase() const { return static_cast<int>(steps_ % steps_per_tick); }

  VirtualStorage storage;
  rooms::Services services;  ///< May be changed before the first client connects.

  std::vector<rooms::OnlinePlayer> execute(const rooms::AdminAction& action);
  std::string open_room(rooms::RoomSpec spec) { return lobby_.open_room(std::move(spec), now_); }
  void set_draining(bool draining);
  void stop_matches();
  bool close_room(const std::string& code, const std::string& reason);
  std::vector<pb::RoomSummary> summaries();
  /// Stops every match, which hands it to storage, and closes every connection.
  void shut_down();

 private:
  std::unique_ptr<net::Link> connect(Line& line, bool house_bot);

  int loops_;
  Random random_;
  std::int64_t steps_ = 0;
  net::Time now_{};
  std::deque<Line> lines_;
  Line bot_line_;
  std::vector<std::shared_ptr<VirtualConnection>> connections_;
  house_bots::BotPool bots_;
  rooms::Lobby lobby_;
  rooms::TaskQueue tasks_;
};

}  // namespace stackrun::sim
