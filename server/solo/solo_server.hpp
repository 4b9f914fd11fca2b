// A server for one player that has no thread and no socket, so that it can run in a browser.
#pragma once

#include <random>

#include "common/net/pipe.hpp"
#include "server/bots/bot_pool.hpp"
#include "server/rooms/lobby.hpp"
#include "server/rooms/task_queue.hpp"
#include "server/store/store.hpp"

namespace stackrun::solo {

/// Connects the player, whose records are the same through every such pipe.
net::Pipe make_player_pipe();

class SoloServer {
 public:
  /// Throws std::runtime_error, with one sentence, if the store in `data_dir` cannot be opened.
  SoloServer(const std::filesystem::path& data_dir, rooms::LevelCatalogPtr levels,
             std::function<net::Time()> clock);
  /// Stops any match, and saves it.
  ~SoloServer();

  void accept(std::unique_ptr<net::Link> link);
  /// Does all that is due. Call it at least once a tick. Gives whether the store's file may have changed.
  bool run();

 private:
  std::unique_ptr<net::Link> dial_for_bot();

  std::mt19937_64 random_{std::random_device()()};
  store::Store store_;
  rooms::Services services_;
  house_bots::BotPool bots_;
  rooms::Lobby lobby_;
  rooms::TaskQueue tasks_;
  net::Time bots_due_at_{};
};

}  // namespace stackrun::solo
