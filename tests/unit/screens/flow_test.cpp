// The ways through the screens.
#include <gmock/gmock.h>

#include "client/screens/outcome.hpp"
#include "common/modes/catalog.hpp"
#include "common/wire/protocol.hpp"
#include "tests/unit/screens/player.hpp"

namespace stackrun::screens {
namespace {

using testing::HasSubstr;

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
  Player ada{server};
  Player bob{server, "Bob"};
  std::string code;
};

TEST_F(Flow, TwoPressesOfEnterStartAGame) {
  ada.tap("Enter");
  ada.tap("Enter");
  EXPECT_EQ(ada.await("match "), "marathon with 1 seats");
}

TEST_F(Flow, EveryModeStartsFromTheListWithTheRivalsThatItNeeds) {
  server.services.can_pause = true;
  ada.choose("Play");
  for (const modes::Mode* mode : modes::all_modes()) {
    ada.tap("Enter");
    EXPECT_THAT(ada.await("match "), testing::StartsWith(std::string(mode->name)));
    ada.shell.draw();
    ada.tap("Escape");
    ada.choose("Quit");
    ASSERT_EQ(ada.screen(), "solo");
    ada.tap("Down");
  }
}

TEST_F(Flow, TheMenuPaintsEverySpriteThatItsMatchWillNeed) {
  ada.settings.climb_hints_left = 0;
  ada.choose("Play");
  for (const modes::Mode* mode : modes::all_modes()) {
    ada.watch(30);
    const std::size_t painted = ada.canvas.sprite_count();
    ada.tap("Enter");
    ada.await("match ");
    ada.watch(mode == &modes::climb_mode ? 12 * ticks_per_second : 10);
    EXPECT_EQ(ada.canvas.sprite_count(), painted) << mode->name;
    ada.tap("Escape");
    ada.choose("Quit");
    ada.tap("Down");
  }
}

TEST_F(Flow, ARoomPaintsEverySpriteThatItsMatchWillNeed) {
  ada.connect();
  quick_play(ada.shell.context(), ada.visit(), modes::arena);
  ada.await("screen room");
  ada.choose("Add a bot");
  ada.watch(60);
  const std::size_t painted = ada.canvas.sprite_count();
  ada.choose("Ready");
  ada.await("play");
  ada.watch(60);
  EXPECT_EQ(ada.canvas.sprite_count(), painted);
}

TEST_F(Flow, AMenuOverASoloGamePausesIt) {
  server.services.can_pause = true;
  ada.play({{&modes::marathon}});
  ada.tap("Escape");
  ada.choose("Settings");
  ada.run(10);
  const Tick stopped_at = ada.shown_world().tick();
  ada.run(60);
  EXPECT_EQ(ada.shown_world().tick(), stopped_at);
  ada.tap("Escape");
  ada.tap("Escape");
  ada.run(30);
  EXPECT_GT(ada.shown_world().tick(), stopped_at + 20);
}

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

TEST_F(Flow, TheKeyboardOnTheScreenHasShortcutsAndKeepsToItsFieldsLength) {
  ada.choose("Host", 1);
  ada.choose("Your name", 1);
  for (const std::string_view key : {"PadX", "PadX", "PadY", "PadBack", "PadA", "PadBack", "PadA"})
    ada.tap(key, 1);
  ada.pasted = "\r\n" + std::string(100, 'x');
  ada.choose("Paste", 1);
  ada.tap("PadStart", 1);
  EXPECT_EQ(ada.settings.name, "A Gg" + std::string(wire::max_name_characters - 4, 'x'));
}

TEST_F(Flow, TheKeyboardOnTheScreenHidesAPassword) {
  const auto picture_after = [&](const std::string& password) {
    Player cy(server);
    cy.pasted = password;
    for (const std::string_view control : {"Host", "Password", "Paste"}) cy.choose(control, 1);
    cy.shell.top().age_s = 1;
    return cy.picture();
  };
  EXPECT_TRUE(picture_after("iiii") == picture_after("WWWW"));
  EXPECT_FALSE(picture_after("iiii") == picture_after("iiiii"));
}

TEST_F(Flow, ACopiedInviteLeadsStraightIntoTheRoom) {
  ada_hosts();
  ada.click("Copy invite");
  bob.pasted = ada.pasted + "\r\n";
  for (const std::string_view control : {"Join", "Paste", "Connect"}) bob.click(control);
  EXPECT_EQ(bob.await("room ", &ada), code);
}

TEST_F(Flow, ALockedRoomAsksForItsPassword) {
  ada_hosts("sesame");
  bob_joins();
  EXPECT_THAT(bob.await("failure "), HasSubstr("needs a password"));
  bob.shell.draw();
  bob.type("sesame");
  bob.tap("Enter");
  EXPECT_EQ(bob.await("room "), code);
}

TEST_F(Flow, AGamepadAloneGivesARoomsPassword) {
  ada_hosts("g");
  bob_joins();
  bob.await("failure ");
  for (const std::string_view control : {"Password", "g", "Done"}) bob.choose(control, 1);
  EXPECT_EQ(bob.await("room ", &ada), code);
}

TEST_F(Flow, AFullRoomOffersToBeWatched) {
  ada_hosts();
  ada.choose("Fill seats");
  ada.await("members 8");
  bob_joins();
  bob.await("failure ");
  bob.choose("Watch");
  EXPECT_EQ(bob.await("room "), code);
  EXPECT_EQ(bob.session().me()->teams_size(), 0);
}

TEST_F(Flow, TheHostHandsOverAndIsThenRemoved) {
  ada_hosts();
  bob_joins();
  ada.await("members 2", &bob);
  ada.choose("Member Bob");
  ada.choose("Make host");
  bob.run(20, &ada);
  bob.choose("Member Ada");
  bob.choose("Remove from the room");
  EXPECT_THAT(ada.await("notice ", &bob), HasSubstr("removed you"));
  EXPECT_EQ(ada.screen(), "lobby");
}

TEST_F(Flow, TheRuleSetThatAHostChoseIsRememberedForTheirNextRoom) {
  ada_hosts();
  ada.choose("Rule set");
  ada.run(30);
  ada.tap("Escape");
  ada.choose("New room");
  ada.choose("Open the room");
  EXPECT_NE(ada.await("room "), code);
  ada.choose("Add a bot");
  ada.choose("Ready");
  ada.await("match ");
  EXPECT_EQ(ada.session().match()->confirmed().setup.rules.attack, 1);
}

TEST_F(Flow, ARematchStartsWhenBothAskForIt) {
  both_play();
  bob_tops_out();
  ada.choose("Rematch");
  ada.run(60, &bob);
  EXPECT_EQ(ada.screen(), "results");
  bob.choose("Rematch");
  ada.await("screen match", &bob);
  EXPECT_EQ(ada.session().matches_seen(), 2);
}

TEST_F(Flow, PlayersChatOverTheirResults) {
  both_play();
  bob_tops_out();
  bob.tap("T");
  bob.type("gg");
  bob.tap("Enter");
  EXPECT_EQ(ada.await("chat ", &bob), "Bob: gg");
  EXPECT_EQ(bob.screen(), "results");
}

TEST_F(Flow, AGameThatIsPlayedToItsEndIsNotCalledOver) {
  const auto headline = [&] {
    const session::MatchClient& match = *ada.session().match();
    return Outcome(match.confirmed(), *match.results(), match.own_seats()).headline();
  };
  ada.play({{&modes::ultra}});
  // Pieces that are spread out last the two minutes.
  for (const std::string_view way : {"Left", "Right"}) {
    ada.down(way);
    ada.run(40 * ticks_per_second);
    ada.up(way);
  }
  ada.await("screen results");
  EXPECT_EQ(headline(), "Time is up");
  ada.tap("R");
  ada.await("play");
  for (int piece = 0; piece < 20; ++piece, ada.run(2)) ada.tap("Space");
  ada.await("screen results");
  EXPECT_EQ(headline(), "Game over");
}

TEST_F(Flow, ALoneRacerGoesOnToTheNextLevel) {
  ada.play({{&modes::race, {.time_limit_s = 10}}});
  ada.await("screen results");
  ada.choose("Next level");
  ada.await("match ");
  EXPECT_EQ(ada.session().match()->confirmed().setup.level->name, sim::shipped_levels("race").at(1)->name);
}

TEST(Rules, AreShownAsTheyTakeEffect) {
  const modes::RuleInfo& teams = *modes::find_rule("teams");
  EXPECT_EQ(describe_rule({&modes::versus}, teams), "off");
  EXPECT_EQ(describe_rule({&modes::climb_mode}, teams), "automatic");
  const modes::RuleInfo& kicks = *modes::find_rule("kicks");
  EXPECT_EQ(describe_rule({&modes::versus}, kicks), "SRS");
  EXPECT_EQ(describe_rule({&modes::versus, {.attack = 1}}, kicks), "SRS+");
}

TEST_F(Flow, HammeringOnHardDropDoesNotSkipTheResults) {
  ada.play({{&modes::sprint}});
  for (int piece = 0; piece < 100; ++piece, ada.run(3)) {
    ada.tap("Space");
    ada.shell.draw();
  }
  EXPECT_EQ(ada.screen(), "results");
  EXPECT_EQ(ada.session().matches_seen(), 1);
}

TEST_F(Flow, TheRankedQueueLeadsToADuelAndBack) {
  for (Player* player : {&ada, &bob}) {
    player->line.identity = player->settings.name;
    player->connect();
    player->choose("Ranked duel");
    player->run(2);
  }
  ada.await("play", &bob);
  bob_tops_out();
  ada.choose("Leave");
  EXPECT_EQ(ada.screen(), "lobby");
}

TEST_F(Flow, HandlingThatIsChangedInARoomCountsInItsNextMatch) {
  ada_hosts();
  ada.choose("Settings");
  for (const std::string_view key : {"Down", "Left", "Escape"}) ada.tap(key);
  ada.run(40);
  ada.choose("Add a bot");
  ada.choose("Ready");
  ada.await("match ");
  EXPECT_EQ(ada.session().match()->confirmed().setup.seats[0].handling.das_ms, 166);
}

TEST_F(Flow, ALostConnectionResumesInTheSameMatch) {
  both_play();
  ada.line.cable->cut();
  ada.await("reconnecting", &bob);
  ada.shell.draw();
  ada.await("online", &bob);
  EXPECT_EQ(ada.screen(), "match");
  bob_tops_out();
}

TEST_F(Flow, AServerThatGoesAwayLeavesOneSentenceAndAWayBack) {
  both_play();
  ada.tap("Escape");
  server.shut_down();
  EXPECT_THAT(ada.await("failure "), testing::Not(testing::IsEmpty()));
  ada.choose("Back");
  EXPECT_EQ(ada.screen(), "title");
}

TEST_F(Flow, ASpectatorJoinsARunningMatchAndFollowsAnyPlayer) {
  both_play();
  Player cy(server, "Cy");
  cy.connect();

  cy.choose("Watch " + code);
  EXPECT_EQ(cy.await("following "), "Ada");
  cy.tap("Right");
  EXPECT_EQ(cy.await("following "), "Bob");
}

TEST_F(Flow, ASpectatorBeginsWithSomebodyWhoIsStillPlaying) {
  ada_hosts();
  for (int bot = 0; bot < 2; ++bot) ada.choose("Add a bot");
  ada.await("members 3");
  ada.choose("Ready");
  ada.await("play");
  for (int piece = 0; piece < 20; ++piece, ada.run(2)) ada.tap("Space");
  bob.connect();
  bob.choose("Watch " + code);
  EXPECT_EQ(bob.await("following "), ada.session().match()->confirmed().setup.seats[1].name);
}

TEST_F(Flow, SomebodyWhoIsKnockedOutGoesOnToWatchARival) {
  ada.play({{&modes::versus}, 1, 2});
  for (int piece = 0; piece < 20; ++piece, ada.run(2)) ada.tap("Space");
  EXPECT_THAT(ada.await("following "), testing::Not("Ada"));
}

TEST_F(Flow, AMenuThatNobodyTouchesComesToRest) {
  EXPECT_EQ(ada.shell.pace(), Pace::menu);
  ada.run(11 * ticks_per_second);
  EXPECT_EQ(ada.shell.pace(), Pace::resting);
  ada.tap("Down");
  EXPECT_EQ(ada.shell.pace(), Pace::menu);
}

}  // namespace
}  // namespace stackrun::screens
