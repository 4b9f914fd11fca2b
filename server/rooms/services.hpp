// Everything that rooms need from outside. The server gives real ones and the simulator virtual ones.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include "common/modes/referee.hpp"
#include "common/net/link.hpp"
#include "proto/records.pb.h"

namespace stackrun::rooms {

/// Carries work between event loops. Loop 0 runs the lobby, and every loop runs a hall.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;
  /// Runs `task` on that loop, later.
  virtual void post(int loop, std::function<void()> task) = 0;
  /// Makes `link` belong to that loop. Called on the link's present loop, just before a `post` to the new
  /// one.
  virtual void rehome(net::Link& link, int loop) = 0;
};

struct PlayedMatch {
  modes::Setup setup;
  std::vector<modes::Standing> standings;
  bool finished = false;  ///< Otherwise it was stopped, and has no result.
  int ticks = 0;
  std::uint64_t hash = 0;  ///< Of all worlds at the end.
  std::string replay;
};

/// Keeps matches. Any loop may call it, and it never makes one wait.
class Archive {
 public:
  virtual ~Archive() = default;
  virtual std::future<pb::Receipt> store(PlayedMatch match) = 0;
  virtual std::future<pb::Answer> answer(const pb::Query& query) = 0;
};

/// The server's own bots. They join as clients do, and think off the loops. Any loop may call it.
class BotSource {
 public:
  virtual ~BotSource() = default;
  /// Gives false if the server has all the bots that it allows.
  virtual bool send(const std::string& room_code, const std::string& password, int skill) = 0;
};

using Levels = std::vector<std::shared_ptr<const platformer::Level>>;

struct Services {
  Dispatcher* dispatcher = nullptr;
  Archive* archive = nullptr;
  BotSource* bots = nullptr;
  std::function<Levels(std::string_view mode)> levels;  ///< Any loop may call it.
  std::function<std::uint64_t()> entropy;  ///< For seeds, codes and tokens. Any loop may call it.
  std::string version;
  int max_rooms = 2000;
  bool can_pause =
      false;  ///< Only where the host is the one who plays: a paused room holds its place for ever.
};

}  // namespace stackrun::rooms
