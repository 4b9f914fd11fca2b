// Checks that a quick-play room keeps no ready player waiting, a kick lasts, and a held seat is given back.
#pragma once

#include <map>

#include "tools/sim/soak/audit.hpp"

namespace stackrun::sim {

class RoomAudit final : public Audit {
 public:
  using Audit::Audit;

  void note(const ConnectionView& from, const pb::ClientMessage& message, net::Time now) override;
  void note(const ConnectionView& to, const pb::ServerMessage& message, net::Time now) override;
  void note_closed(const ConnectionView& view, net::Time now) override;
  void check(net::Time now) override;

 private:
  void note_wait(const ConnectionView& to, net::Time now);
  void check_seat_given_back(const ConnectionView& to);
  void confirm_kick(const ConnectionView& host, net::Time now);

  std::map<const ConnectionView*, net::Time> waiting_since_;
  std::map<const ConnectionView*, std::uint32_t> kicks_asked_;
  std::map<std::pair<std::string, std::uint32_t>, std::string> identities_;  ///< By room and member.
  std::map<std::pair<std::string, std::string>, net::Time> kicked_at_;       ///< By room and identity.
};

}  // namespace stackrun::sim
