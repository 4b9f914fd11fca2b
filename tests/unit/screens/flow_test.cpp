// Navigation through the screens.
#include "tests/unit/screens/flow.hpp"

#include "client/screens/shared/game_editor.hpp"
#include "client/screens/shared/hints.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::screens {
namespace {

using testing::HasSubstr;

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
    ada.manager.draw();
    ada.tap("Escape");
    ada.choose("Quit");
    ASSERT_EQ(ada.screen(), "solo");
    ada.tap("Down");
  }
}

TEST_F(Flow, TheFirstThreeMatchesOfEachGameHaveHints) {
  ada.play({{&modes::sprint}});
  for (const int lines : {1, 1, 0, 0}) {
    EXPECT_EQ(hint_lines(ada.settings, modes::versus, 1), lines);
    ada.tap("R");
    ada.await("play");
  }
  EXPECT_EQ(hint_lines(ada.settings, modes::arena, 2), 2);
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

TEST_F(Flow, ARoomsRuleSetDoesNotFollowItsHostIntoSoloPlay) {
  ada_hosts();
  ada.await("screen room");
  ada.choose("Rule set");
  ada.run(30);
  ASSERT_THAT(ada.session().room()->game().rules().DebugString(), HasSubstr("attack"));
  EXPECT_EQ(usual_solo_game(ada.manager.context(), modes::sprint).game.rules, modes::Rules{});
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
  bob.manager.draw();
  bob.type("sesame");
  bob.tap("Enter");
  EXPECT_EQ(bob.await("room "), code);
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

TEST(Rules, AreShownAsTheyTakeEffect) {
  const modes::RuleInfo& teams = *modes::find_rule("teams");
  EXPECT_EQ(describe_rule({&modes::versus}, teams), "off");
  EXPECT_EQ(describe_rule({&modes::climb_mode}, teams), "automatic");
  const modes::RuleInfo& kicks = *modes::find_rule("kicks");
  EXPECT_EQ(describe_rule({&modes::versus}, kicks), "SRS");
  EXPECT_EQ(describe_rule({&modes::versus, {.attack = 1}}, kicks), "SRS+");
}

TEST_F(Flow, TheRankedQueueLeadsToADuelAndBack) {
  for (TestClient* client : {&ada, &bob}) {
    client->line.identity = client->settings.name;
    client->connect();
    client->choose("Ranked duel");
    client->run(2);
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
  ada.line.connection->cut();
  ada.await("reconnecting", &bob);
  ada.manager.draw();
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
  TestClient cy(server, "Cy");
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

TEST_F(Flow, AMenuWithNoInputDropsToTheIdleFrameRate) {
  EXPECT_EQ(ada.manager.frame_rate(), FrameRate::menu);
  ada.run(11 * ticks_per_second);
  EXPECT_EQ(ada.manager.frame_rate(), FrameRate::idle);
  ada.tap("Down");
  EXPECT_EQ(ada.manager.frame_rate(), FrameRate::menu);
}

}  // namespace
}  // namespace stackrun::screens
