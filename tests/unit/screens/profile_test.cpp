// The profile dialog, pairing from end to end, and what a room's invite says.
#include "client/screens/menus/join_screen.hpp"
#include "client/screens/menus/profile_dialog.hpp"
#include "server/store/store.hpp"
#include "tests/unit/screens/flow.hpp"

namespace stackrun::screens {
namespace {

using testing::HasSubstr;

class ProfileFlow : public Flow {
 protected:
  ProfileFlow() {
    server.storage.real = &store;
    ada.line.identity = "ada";
    bob.line.identity = "bob";
  }
  ~ProfileFlow() override { server.storage.real = nullptr; }

  static void open(TestClient& client) {
    open_profile(client.manager.context(), client.server_context());
    client.await("screen profile");
    client.run(10);
  }

  void bob_enters_adas_code() {
    open(ada);
    ada.choose("Show a code");
    const std::string shown = ada.await("pairing code ");
    open(bob);
    bob.choose("Enter a code");
    bob.manager.draw();
    bob.type(shown);
    bob.tap("Enter");
    EXPECT_EQ(bob.await("pair with ", &ada), "Ada");
  }

  store::Store store{{}, {.in_memory = true}};
};

TEST_F(ProfileFlow, ANameTypedInARoomReachesTheOthersAndTheSettings) {
  ada_hosts();
  bob_joins();
  bob.await("screen room", &ada);
  open(bob);
  bob.manager.draw();
  bob.type("by");
  bob.choose("Done");
  EXPECT_EQ(ada.await("notice ", &bob), "Bob is now called Bobby.");
  EXPECT_EQ(bob.settings.name, "Bobby");
  EXPECT_EQ(bob.screen(), "room");
}

TEST_F(ProfileFlow, ACodePairsADeviceWhichCanThenBeRemoved) {
  ada.connect();
  bob.connect();
  bob_enters_adas_code();
  bob.choose("Pair");
  EXPECT_EQ(ada.await("notice ", &bob), "The other device now plays as you.");
  EXPECT_EQ(bob.session().welcome().name(), "Ada");

  ada.run(30, &bob);
  ada.choose("Remove the others");
  ada.choose("Remove them");
  EXPECT_THAT(bob.await("failure ", &ada), HasSubstr("removed from its profile"));
}

TEST_F(ProfileFlow, EnterAloneDoesNotConfirmThePairing) {
  ada.connect();
  bob.connect();
  bob_enters_adas_code();
  bob.manager.draw();
  bob.tap("Enter");
  bob.run(30, &ada);
  EXPECT_EQ(bob.screen(), "profile");
  EXPECT_EQ(bob.session().welcome().name(), "Bob");
}

TEST_F(ProfileFlow, TheInviteIsAWebLinkIfTheServerHasAPage) {
  server.services.serves_page = true;
  ada_hosts();
  ada.click("Copy invite");
  EXPECT_EQ(ada.pasted, "http://example.org:7450/#" + code);
  ada.click("QR code");
  EXPECT_EQ(ada.screen(), "qr code");
  ada.click("Close");
  EXPECT_EQ(ada.screen(), "room");

  server.services.web_address = "https://play.example.org";
  bob.pasted = ada.pasted;
  for (const std::string_view control : {"Join", "Paste", "Connect"}) bob.click(control);
  EXPECT_EQ(bob.await("invite ", &ada), "https://play.example.org/#" + code);
}

TEST_F(ProfileFlow, ALinkToTheRoomOfAHeldSeatTakesItBackWithNoQuestion) {
  both_play();
  bob.line.connection->cut();
  ada.run(30);
  TestClient reloaded(server, "Bob");
  reloaded.line.identity = "bob";
  join(reloaded.manager.context(), {{"example.org"}, code});
  reloaded.await("screen match", &ada);
  EXPECT_EQ(ada.session().room()->members_size(), 2);
  EXPECT_TRUE(ada.session().room()->members(1).connected());
}

}  // namespace
}  // namespace stackrun::screens
