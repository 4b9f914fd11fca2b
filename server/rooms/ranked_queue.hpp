// Pairs those who want a ranked duel.
#pragma once

#include <array>
#include <vector>

#include "server/rooms/peer.hpp"

namespace stackrun::rooms {

/// The gap in rating that a player accepts grows as they wait, so that a quiet server still finds duels.
class RankedQueue {
 public:
  struct Ticket {
    PeerPtr peer;
    pb::Seats seats;
    net::Time since{};
  };

  /// Throws Refusal for somebody who cannot be rated.
  void add(const PeerPtr& peer, const pb::Enter& request, net::Time now);
  void remove(const Peer& peer);
  std::optional<std::array<Ticket, 2>> take_duel(net::Time now);
  net::Time deadline(net::Time now) const;

 private:
  std::vector<Ticket> tickets_;  ///< By rating.
};

}  // namespace stackrun::rooms
