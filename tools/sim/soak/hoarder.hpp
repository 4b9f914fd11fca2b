// A guest who takes four seats, hangs up so that they are held, and dials again.
#pragma once

#include "common/session/session.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::sim {

class Hoarder {
 public:
  /// It stops once it has asked for this many places.
  Hoarder(VirtualServer& server, VirtualServer::Line line, int places)
      : server_(server), line_(std::move(line)), places_to_ask_(places) {}

  /// Once a tick.
  void update();

 private:
  VirtualServer& server_;
  VirtualServer::Line line_;
  int places_to_ask_;
  std::optional<session::Session> session_;
  std::string code_;  ///< Of its latest room, while that has few members.
};

}  // namespace stackrun::sim
