// Typing with a gamepad.
#include "common/wire/protocol.hpp"
#include "tests/unit/screens/flow.hpp"

namespace stackrun::screens {
namespace {

TEST_F(Flow, AGamepadAloneTypesAnAddressAndJoins) {
  ada.choose("Join", 1);
  ada.choose("Address", 1);
  for (const std::string_view key : {"p", "c", "x", "Erase", "Done"}) ada.choose(key, 1);
  ada.await("screen lobby");
  ada.run(10);
  EXPECT_THAT(ada.settings.recent_servers, testing::ElementsAre("pc:7450"));
  ada.choose("Quick play", 1);
  ada.await("screen room");
  ada.tap("PadB", 1);
  EXPECT_EQ(ada.screen(), "lobby");
}

TEST_F(Flow, TheOnScreenKeyboardHasShortcutsAndKeepsToItsFieldsLength) {
  ada.choose("Host", 1);
  ada.choose("Your name", 1);
  for (const std::string_view key : {"PadX", "PadX", "PadY", "PadBack", "PadA", "PadBack", "PadA"})
    ada.tap(key, 1);
  ada.pasted = "\r\n" + std::string(100, 'x');
  ada.choose("Paste", 1);
  ada.tap("PadStart", 1);
  EXPECT_EQ(ada.settings.name, "A Gg" + std::string(wire::max_name_characters - 4, 'x'));
}

TEST_F(Flow, TheOnScreenKeyboardHidesAPassword) {
  const auto picture_after = [&](const std::string& password) {
    TestClient cy(server);
    cy.pasted = password;
    for (const std::string_view control : {"Host", "Password", "Paste"}) cy.choose(control, 1);
    cy.manager.top().age_s = 1;
    return cy.picture();
  };
  EXPECT_TRUE(picture_after("iiii") == picture_after("WWWW"));
  EXPECT_FALSE(picture_after("iiii") == picture_after("iiiii"));
}

TEST_F(Flow, AGamepadAloneGivesARoomsPassword) {
  ada_hosts("g");
  bob_joins();
  bob.await("failure ");
  for (const std::string_view control : {"Password", "g", "Done"}) bob.choose(control, 1);
  EXPECT_EQ(bob.await("room ", &ada), code);
}

}  // namespace
}  // namespace stackrun::screens
