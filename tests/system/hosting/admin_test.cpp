// The operator's commands, and whom they reach.
#include "tests/system/hosting/hosted.hpp"

namespace stackrun {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Admin : public Hosted {
 protected:
  Admin() { start(); }

  void say(Client& speaker, const std::string& text) {
    const std::size_t heard_before = speaker.heard.size();
    speaker.send([&](pb::ClientMessage& message) { message.set_chat(text); });
    wait_until([&] { return speaker.heard.size() > heard_before; });
  }

  Visit ann{.name = "Ann", .identity = new_identity()};
  Visit bob{.name = "Bob", .identity = new_identity()};
};

TEST_F(Admin, SeesWhoIsWhereAndSpeaksToThemAll) {
  Client& host = arrive(ann);
  share_room(host, arrive(bob));
  Client& idler = arrive({.name = "Cy"});
  EXPECT_THAT(admin({"status"}).output, AllOf(HasSubstr("players: 3\n"), HasSubstr("rooms: 1\n")));
  EXPECT_THAT(admin({"rooms"}).output,
              AllOf(HasSubstr(host.room + "  versus  waiting"), HasSubstr(bob.identity->fingerprint()),
                    HasSubstr("lobby\n  guest")));
  EXPECT_EQ(admin({"announce", "Back", "soon"}).exit_code, 0);
  wait_until([&] { return host.heard.ends_with("Back soon\n") && idler.heard.ends_with("Back soon\n"); });
}

TEST_F(Admin, AKickedPlayerIsToldWhyAndMayReturn) {
  Client& kicked = arrive(ann);
  EXPECT_THAT(admin({"kick", "nobody"}).output, HasSubstr("Nobody is called"));
  admin({"kick", "ann", "--reason", "Cool off."});
  wait_until([&] { return kicked.ended(); });
  EXPECT_EQ(kicked.last_words, "Cool off.");
  EXPECT_TRUE(arrive(ann).welcomed);
}

TEST_F(Admin, ABanGoesByIdentitySoItSparesThoseWhoShareAnAddress) {
  Client& banned = arrive(ann);
  Client& neighbour = arrive(bob);
  EXPECT_THAT(admin({"ban", "Ann", "--address"}).output, HasSubstr("Others, such as Bob, share the address"));
  EXPECT_EQ(admin({"ban", "Ann", "--reason", "spam", "--for", "2h"}).exit_code, 0);
  wait_until([&] { return banned.ended(); });
  EXPECT_THAT(banned.last_words, AllOf(HasSubstr("banned"), HasSubstr("spam")));
  EXPECT_FALSE(neighbour.ended());

  start();
  EXPECT_THAT(arrive({.name = "Nan", .from = "127.0.0.2", .identity = ann.identity}).last_words,
              HasSubstr("spam"));
  EXPECT_TRUE(arrive(bob).welcomed);
  EXPECT_THAT(admin({"bans"}).output, AllOf(HasSubstr("Ann  spam"), Not(HasSubstr("until lifted"))));
  EXPECT_EQ(admin({"unban", "Ann"}).exit_code, 0);
  EXPECT_TRUE(arrive(ann).welcomed);
  EXPECT_EQ(admin({"unban", "Ann"}).exit_code, 1);
}

TEST_F(Admin, AGuestIsBannedByAddress) {
  arrive({.name = "Eve", .from = "127.0.0.2"});
  EXPECT_THAT(admin({"ban", "Eve"}).output, HasSubstr("add --address"));
  EXPECT_EQ(admin({"ban", "Eve", "--address"}).exit_code, 0);
  EXPECT_FALSE(arrive({.from = "127.0.0.2"}).welcomed);
  EXPECT_TRUE(arrive(ann).welcomed);
  EXPECT_EQ(admin({"unban", "127.0.0.2", "--address"}).exit_code, 0);
  EXPECT_TRUE(arrive({.from = "127.0.0.2"}).welcomed);
}

TEST_F(Admin, AMuteOutlastsAReconnection) {
  Client& first = arrive(ann);
  share_room(first, arrive(bob));
  admin({"mute", "Ann"});
  say(first, "one");
  EXPECT_THAT(first.heard, HasSubstr("muted"));

  Client& second = arrive(ann);
  share_room(second, arrive(bob));
  say(second, "two");
  admin({"unmute", "Ann"});
  say(second, "three");
  EXPECT_THAT(second.heard, AllOf(Not(HasSubstr("two")), HasSubstr("three")));
}

TEST_F(Admin, ReloadingLevelsReportsABrokenMap) {
  std::filesystem::create_directories(data_dir + "/levels");
  folder.write("data/levels/broken.tmx", "<map");
  EXPECT_THAT(admin({"reload-levels"}).output, AllOf(HasSubstr("broken.tmx"), HasSubstr("Reloaded")));
}

TEST_F(Admin, ADrainedServerOpensNoRoom) {
  EXPECT_EQ(admin({"drain"}).exit_code, 0);
  EXPECT_THAT(admin({"status"}).output, HasSubstr("draining"));
  Client& late = arrive(ann);
  late.send([](pb::ClientMessage& message) { message.mutable_enter()->set_quick_play_mode("versus"); });
  wait_until([&] { return !late.heard.empty() || !late.room.empty(); });
  EXPECT_THAT(late.heard, HasSubstr("about to stop"));
}

}  // namespace
}  // namespace stackrun
