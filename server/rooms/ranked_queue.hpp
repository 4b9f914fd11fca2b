// Finds rivals for those who want a ranked duel.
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
    int rating = 0;
  };

  /// Throws Refusal for somebody who cannot be rated.
  void add(const PeerPtr& peer, const pb::Enter& request, Storage& storage, net::Time now);
  void remove(const Peer& peer);
  bool contains(const std::string& identity) const;
  /// Matches only those whose connection has just been heard from.
  std::optional<std::array<Ticket, 2>> take_duel(net::Time now);
  net::Time deadline(net::Time now) const;

 private:
  struct Unrated {
    Ticket ticket;
    std::future<int> rating;
  };

  void admit_rated();

  std::vector<Unrated> unrated_;  ///< Those whose present rating is being looked up.
  std::vector<Ticket> tickets_;   ///< By rating.
};

}  // namespace stackrun::rooms
