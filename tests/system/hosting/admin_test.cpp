// The operator's commands, and whom they reach.
#include <SQLiteCpp/Database.h>

#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Admin : public ServerTest {
 protected:
  Admin() { start(); }

  void say(TestClient& speaker, const std::string& text) {
    const std::size_t size_before = speaker.notices.size();
    speaker.send([&](pb::ClientMessage& message) { message.set_chat(text); });
    wait_until([&] { return speaker.notices.size() > size_before; });
  }

  ClientOptions ann{.name = "Ann", .identity = new_identity()};
  ClientOptions bob{.name = "Bob", .identity = new_identity()};
};

TEST_F(Admin, OpensARoomThatWaitsForItsPlayersAndOutlivesThem) {
  const std::string opened = admin({"open-room", "Versus"}).output;
  const std::string code = opened.substr(std::string_view("Opened room ").size(), 5);
  EXPECT_THAT(opened, HasSubstr("/" + code + "#"));

  TestClient& first = sign_in(ann);
  first.send([&](pb::ClientMessage& message) { message.mutable_enter()->set_code(code); });
  wait_until([&] { return first.room == code; });
  admin({"kick", "Ann"});
  EXPECT_THAT(admin({"rooms"}).output, HasSubstr(code + "  versus  waiting"));

  EXPECT_THAT(admin({"open-room", "chess"}).output, HasSubstr("There is no mode"));
  EXPECT_THAT(admin({"open-room", "versus", "--for", "2d"}).output, HasSubstr("a day at most"));
}

TEST_F(Admin, SeesWhoIsWhereAndSpeaksToThemAll) {
  TestClient& host = sign_in(ann);
  share_room(host, sign_in(bob));
  TestClient& idler = sign_in({.name = "Cy"});
  EXPECT_THAT(admin({"status"}).output, AllOf(HasSubstr("players: 3\n"), HasSubstr("rooms: 1\n")));
  EXPECT_THAT(admin({"rooms"}).output,
              AllOf(HasSubstr(host.room + "  versus  waiting"), HasSubstr(bob.identity->fingerprint()),
                    HasSubstr("lobby\n  guest")));
  EXPECT_EQ(admin({"announce", "Back", "soon"}).exit_code, 0);
  wait_until([&] { return host.notices.ends_with("Back soon\n") && idler.notices.ends_with("Back soon\n"); });
}

TEST_F(Admin, AKickedPlayerIsToldWhyAndMayReturn) {
  TestClient& kicked = sign_in(ann);
  EXPECT_THAT(admin({"kick", "nobody"}).output, HasSubstr("Nobody is called"));
  admin({"kick", "ann", "--reason", "Cool off."});
  wait_until([&] { return kicked.ended(); });
  EXPECT_EQ(kicked.close_reason, "The server's operator removed you: Cool off.");
  EXPECT_TRUE(sign_in(ann).welcomed);
}

TEST_F(Admin, ABanGoesByIdentitySoItSparesThoseWhoShareAnAddress) {
  TestClient& banned = sign_in(ann);
  TestClient& neighbour = sign_in(bob);
  EXPECT_THAT(admin({"kick", "Ann", "--address"}).output,
              HasSubstr("Others, such as Bob, share the address"));
  EXPECT_EQ(admin({"ban", "Ann", "--reason", "spam", "--for", "2h"}).exit_code, 0);
  wait_until([&] { return banned.ended(); });
  EXPECT_THAT(banned.close_reason, AllOf(HasSubstr("banned"), HasSubstr("spam")));
  EXPECT_FALSE(neighbour.ended());

  start();
  EXPECT_THAT(sign_in({.name = "Nan", .from = "127.0.0.2", .identity = ann.identity}).close_reason,
              HasSubstr("spam"));
  EXPECT_TRUE(sign_in(bob).welcomed);
  EXPECT_THAT(admin({"bans"}).output, AllOf(HasSubstr("Ann  spam"), Not(HasSubstr("until lifted"))));
  EXPECT_EQ(admin({"unban", "Ann"}).exit_code, 0);
  EXPECT_TRUE(sign_in(ann).welcomed);
  EXPECT_EQ(admin({"unban", "Ann"}).exit_code, 1);
}

TEST_F(Admin, AGuestIsBannedByAddress) {
  sign_in({.name = "Eve", .from = "127.0.0.2"});
  EXPECT_THAT(admin({"ban", "Eve"}).output, HasSubstr("add --address"));
  EXPECT_EQ(admin({"ban", "Eve", "--address"}).exit_code, 0);
  EXPECT_FALSE(sign_in({.from = "127.0.0.2"}).welcomed);
  EXPECT_TRUE(sign_in(ann).welcomed);
  EXPECT_EQ(admin({"unban", "127.0.0.2", "--address"}).exit_code, 0);
  EXPECT_TRUE(sign_in({.from = "127.0.0.2"}).welcomed);
}

TEST_F(Admin, ABanOnASharedAddressKeepsOutThatPlayerAndNewcomersOnly) {
  TestClient& banned = sign_in(ann);
  TestClient& neighbour = sign_in(bob);
  TestClient& guest = sign_in({.name = "Cy"});
  EXPECT_THAT(
      admin({"ban", "Ann", "--address"}).output,
      AllOf(HasSubstr("guests and new identities from 127.0.0.1, and removed Ann."), HasSubstr("they stay")));
  wait_until([&] { return banned.ended(); });
  EXPECT_TRUE(sign_in(bob).welcomed);
  EXPECT_FALSE(sign_in({.from = "127.0.0.2", .identity = ann.identity}).welcomed);
  EXPECT_FALSE(sign_in({.name = "Nan"}).welcomed);
  EXPECT_FALSE(sign_in({.name = "Nan", .identity = new_identity()}).welcomed);
  EXPECT_FALSE(neighbour.ended() || guest.ended());

  EXPECT_THAT(admin({"bans"}).output, HasSubstr("ban   guests and new identities from 127.0.0.1"));
  EXPECT_EQ(admin({"unban", "127.0.0.1", "--address"}).exit_code, 0);
  EXPECT_TRUE(sign_in({.name = "Nan"}).welcomed);
  EXPECT_FALSE(sign_in(ann).welcomed);
}

TEST_F(Admin, ABanThatCannotBeSavedStillRemovesThePlayerAndSaysSo) {
  TestClient& banned = sign_in(ann);
  SQLite::Database(data_dir + "/stackrun.db", SQLite::OPEN_READWRITE, 10'000)
      .exec("CREATE TRIGGER no_room BEFORE INSERT ON sanctions BEGIN SELECT RAISE(FAIL, 'full'); END");
  EXPECT_THAT(admin({"ban", "Ann"}).output,
              AllOf(HasSubstr("removed Ann"), HasSubstr("not on the disk yet")));
  wait_until([&] { return banned.ended(); });
  EXPECT_FALSE(sign_in(ann).welcomed);
}

TEST_F(Admin, ANameThatLooksLikeTwoPlayersIsRefusedAndBothAreListed) {
  const TestClient& guest = sign_in({.name = "\u0410nn", .from = "127.0.0.2"});  // A Cyrillic A.
  const TestClient& owner = sign_in(ann);
  for (const char* command : {"kick", "ban", "mute", "erase"}) {
    const ProgramResult refused = admin({command, "Ann"});
    EXPECT_EQ(refused.exit_code, 1);
    EXPECT_THAT(refused.output, AllOf(HasSubstr(ann.identity->fingerprint()), HasSubstr("127.0.0.2")));
  }
  EXPECT_FALSE(guest.ended() || owner.ended());
  EXPECT_THAT(admin({"kick", ann.identity->fingerprint()}).output, HasSubstr("Removed Ann."));
}

TEST_F(Admin, SeesAndFreesAPlaceThatIsOnlyHeld) {
  TestClient& host = sign_in(ann);
  share_room(host, sign_in({.name = "Bob", .from = "127.0.0.2", .identity = bob.identity}));
  clients.pop_back();
  const std::string held = "places held for:\n  " + bob.identity->fingerprint() + "  127.0.0.2";
  wait_until([&] { return admin({"rooms"}).output.find(held) != std::string::npos; });
  EXPECT_THAT(admin({"announce", "Hello"}).output, HasSubstr("to 1 connected"));
  EXPECT_THAT(admin({"kick", "Bob"}).output, HasSubstr("Removed Bob."));
  EXPECT_THAT(admin({"rooms"}).output, Not(HasSubstr("Bob")));
}

TEST_F(Admin, ClosingARoomSendsItsPeopleToTheLobbyWithTheReason) {
  TestClient& host = sign_in(ann);
  share_room(host, sign_in(bob));
  EXPECT_THAT(admin({"close-room", "nope"}).output, HasSubstr("There is no room NOPE"));
  EXPECT_EQ(admin({"close-room", host.room, "--reason", "Time for bed."}).exit_code, 0);
  wait_until([&] { return host.notices.ends_with("Time for bed.\n") && metric("rooms") == 0; });
  EXPECT_THAT(admin({"rooms"}).output,
              AllOf(testing::StartsWith("lobby\n"), HasSubstr("Ann"), HasSubstr("Bob")));
}

TEST_F(Admin, AMuteOutlastsAReconnection) {
  TestClient& first = sign_in(ann);
  share_room(first, sign_in(bob));
  admin({"mute", "Ann"});
  say(first, "one");
  EXPECT_THAT(first.notices, HasSubstr("muted"));

  TestClient& second = sign_in(ann);
  share_room(second, sign_in(bob));
  say(second, "two");
  admin({"unmute", "Ann"});
  say(second, "three");
  EXPECT_THAT(second.notices, AllOf(Not(HasSubstr("two")), HasSubstr("three")));
}

TEST_F(Admin, ReloadingLevelsReportsABrokenMap) {
  std::filesystem::create_directories(data_dir + "/levels");
  folder.write("data/levels/broken.tmx", "<map");
  EXPECT_THAT(admin({"reload-levels"}).output, AllOf(HasSubstr("broken.tmx"), HasSubstr("Reloaded")));
}

}  // namespace
}  // namespace stackrun
