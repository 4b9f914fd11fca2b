// Counts the places and bots that are held for each address, and checks that no room outlives its people.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <set>

#include "tools/sim/soak/audit.hpp"

namespace stackrun::sim {

class ShareAudit final : public Audit {
 public:
  struct Limits {
    int places = 0;
    int bots = 0;
  };
  using RoomLister = std::function<std::vector<pb::RoomSummary>()>;

  ShareAudit(Tally& tally, Limits limits, RoomLister open_rooms)
      : Audit(tally), limits_(limits), open_rooms_(std::move(open_rooms)) {}

  void note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) override;
  void note(const ConnectionView& to, const pb::ServerMessage& message, net::Time now) override;
  void note_closed(const ConnectionView& view, net::Time now) override;
  void check(net::Time now) override;

 private:
  struct Holder {
    std::string address;
    const ConnectionView* connection = nullptr;  ///< Null once it is lost.
    int places = 1;
    net::Time until = net::never;
  };
  struct BotOrder {
    std::string address;
    net::Time expires{};
  };
  struct Room {
    std::map<std::uint32_t, Holder> people;
    std::map<std::uint32_t, std::string> bots;  ///< The address that asked for each.
    std::deque<BotOrder> bot_orders;
  };

  void note_state(const pb::RoomState& state, Room& room, net::Time now);
  void release(const ConnectionView& view, net::Time until);
  void check_shares(net::Time now) const;
  void check_rooms(net::Time now) const;

  Limits limits_;
  RoomLister open_rooms_;
  std::map<std::string, Room> rooms_;
  std::set<const ConnectionView*> entering_;
  /// A link that is lost just as it enters a room holds a place there that no message has told of.
  net::Time unseen_places_until_{};
  net::Time next_check_{};
};

}  // namespace stackrun::sim
