// Two players on one server, and the steps that many tests begin with.
#pragma once

#include <gmock/gmock.h>

#include "tests/unit/screens/test_client.hpp"

namespace stackrun::screens {

class Flow : public testing::Test {
 protected:
  void ada_hosts(std::string_view password = "") {
    ada.connect();
    ada.choose("New room");
    ada.choose("Password");
    ada.type(password);
    ada.choose("Open the room");
    code = ada.await("room ");
  }

  void bob_joins() {
    bob.connect();
    bob.choose("Room code");
    bob.type(code);
    bob.tap("Enter");
  }

  void both_play() {
    ada_hosts();
    bob_joins();
    bob.await("screen room", &ada);
    ada.choose("Ready");
    bob.choose("Ready");
    ada.await("play", &bob);
  }

  void bob_tops_out() {
    for (int piece = 0; piece < 20; ++piece, bob.run(2, &ada)) bob.tap("Space");
    bob.await("screen results", &ada);
    ada.await("screen results", &bob);
  }

  sim::VirtualServer server{1};
  TestClient ada{server};
  TestClient bob{server, "Bob"};
  std::string code;
};

}  // namespace stackrun::screens
