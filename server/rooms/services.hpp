// Everything that rooms need from outside. The server gives real ones and the simulator virtual ones.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "common/modes/referee.hpp"
#include "common/net/link.hpp"
#include "server/rooms/held_seats.hpp"
#include "server/rooms/key_watch.hpp"
#include "server/rooms/level_catalog.hpp"
#include "server/rooms/metrics.hpp"
#include "server/rooms/open_duels.hpp"
#include "server/rooms/pairing_codes.hpp"
#include "server/rooms/password_throttle.hpp"
#include "server/rooms/storage.hpp"

namespace stackrun::rooms {

/// Carries work between event loops. Loop 0 runs the lobby, and every loop runs a shard of the rooms.
class Dispatcher {
 public:
  virtual ~Dispatcher() = default;
  /// Runs `task` on that loop, later.
  virtual void post(int loop, std::function<void()> task) = 0;
  /// The same, once `link` belongs to that loop. Call it on the link's present loop, with a task that keeps
  /// the link alive.
  virtual void hand_over(net::Link& link, int loop, std::function<void()> task) = 0;
};

struct BotRequest {
  std::string room_code;
  std::string password;
  int skill = 0;
  SharePtr share;  ///< Of whoever asked. It pays for the bot's thinking.
  Lease lease;     ///< Held for as long as the bot plays.
};

/// The server's own bots. They join as clients do, and think off the loops. Any loop may call it.
class BotSource {
 public:
  virtual ~BotSource() = default;
  /// Gives false if the server has all the bots that it allows.
  virtual bool add(BotRequest request) = 0;
};

struct Services {
  Dispatcher* dispatcher = nullptr;
  Storage* storage = nullptr;
  BotSource* bots = nullptr;
  std::function<LevelCatalogPtr()> levels;  ///< Any loop may call it.
  std::function<std::uint64_t()> entropy;   ///< For seeds, codes and tokens. Any loop may call it.
  std::function<net::Time()> clock;         ///< Only to measure lateness and CPU time.
  std::shared_ptr<Metrics> metrics = std::make_shared<Metrics>();
  std::shared_ptr<PasswordThrottle> password_throttle = std::make_shared<PasswordThrottle>();
  std::shared_ptr<Shares> shares = std::make_shared<Shares>();
  std::shared_ptr<HeldSeats> held_seats = std::make_shared<HeldSeats>();
  std::shared_ptr<OpenDuels> open_duels = std::make_shared<OpenDuels>();
  std::shared_ptr<PairingCodes> pairing_codes = std::make_shared<PairingCodes>();
  std::shared_ptr<KeyWatch> key_watch = std::make_shared<KeyWatch>();
  std::string version;
  // Only loop 0 reads these, so they may be changed there.
  std::string password;  ///< Of the whole server; empty for none.
  int max_rooms = 2000;
  bool serves_page = false;  ///< Browsers can play here.
  std::string web_address;   ///< "https://HOST[:PORT]", if they do not use the address that the game dials.

  /// Only where the operator is the one who plays, since a paused room stays open for ever.
  bool can_pause = false;
};

}  // namespace stackrun::rooms
