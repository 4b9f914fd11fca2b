// What follows a match.
#include "client/screens/match/outcome.hpp"
#include "client/screens/match/replay_screen.hpp"
#include "common/modes/catalog.hpp"
#include "tests/unit/screens/flow.hpp"

namespace stackrun::screens {
namespace {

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
    return MatchOutcome(match.confirmed(), *match.results(), match.own_seats()).headline();
  };
  ada.play({{&modes::ultra}});
  // Pieces that are spread out last the two minutes.
  for (const std::string_view direction : {"Left", "Right"}) {
    ada.down(direction);
    ada.run(40 * ticks_per_second);
    ada.up(direction);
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
  EXPECT_EQ(ada.session().match()->confirmed().setup.level->name,
            sim::shipped_levels()->levels("race").at(1)->level->name);
}

TEST_F(Flow, HammeringOnHardDropDoesNotSkipTheResults) {
  ada.play({{&modes::sprint}});
  for (int piece = 0; piece < 100; ++piece, ada.run(3)) {
    ada.tap("Space");
    ada.manager.draw();
  }
  EXPECT_EQ(ada.screen(), "results");
  EXPECT_EQ(ada.session().matches_seen(), 1);
}

TEST_F(Flow, TheWinsOfASeriesAreCarriedIntoItsNextRound) {
  ada.play({{&modes::versus, {.first_to = 2}}, 1, 1});
  for (int piece = 0; piece < 20; ++piece, ada.run(2)) ada.tap("Space");
  ada.await("screen results");
  EXPECT_EQ(ada.await("rounds won "), "0, 1");
}

TEST_F(Flow, ASpectatorWhoComesInALaterRoundSeesTheScore) {
  ada.connect();
  create_room(ada.manager.context(), ada.server_context(), {&modes::versus, {.first_to = 2}}, "", false);
  code = ada.await("room ");
  ada.choose("Add a bot");
  ada.await("members 2");
  ada.choose("Ready");
  ada.await("play");
  for (int piece = 0; piece < 20; ++piece, ada.run(2)) ada.tap("Space");
  ada.await("screen results");
  ada.await("play");
  bob.connect();
  bob.choose("Watch " + code);
  EXPECT_EQ(bob.await("rounds won ", &ada), "0, 1");
}

TEST_F(Flow, AReplayOfTheFirstReleasePlaysToItsEndInEachGame) {
  for (const std::string name : {"sprint", "race", "climb"}) {
    watch_file(ada.manager.context(),
               STACKRUN_SOURCE_DIR "/tests/released/0.1.0/replays/" + name + ".replay");
    ada.watch(30);
    ada.choose("Seek");
    for (int step = 0; step < 300; ++step) ada.tap("Right");
    ada.watch(1);
    EXPECT_EQ(ada.await("replay "), "ended") << name;
    ada.tap("Escape");
  }
}

}  // namespace
}  // namespace stackrun::screens
