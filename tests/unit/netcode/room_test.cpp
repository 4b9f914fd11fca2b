// Rooms as honest players meet them.
#include "common/platformer/events.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

using Rooms = Netcode;

TEST_F(Rooms, PlayAMatchAgreeOnTheWinnerAndPlayAgain) {
  Client& ada = host(modes::versus, {"Ada"});
  Client& bo = join(ada, {"Bo"});
  for (Client* loser : {&bo, &ada}) {
    start();
    lose(*loser);
    for (Client* client : {&ada, &bo}) {
      EXPECT_EQ(client->results().rows(0).place(), loser == &ada ? 2U : 1U);
      EXPECT_EQ(client->results().rows(1).place(), loser == &ada ? 1U : 2U);
      EXPECT_EQ(wire::hash_worlds((*client)->match()->confirmed().worlds), server.storage.played.back().hash);
      EXPECT_FALSE((*client)->room()->playing());
      EXPECT_TRUE((*client)->receipt());
    }
  }
}

TEST_F(Rooms, WaitForEnoughPlayersAndForAllToBeReady) {
  Client& ada = host(modes::versus, {"Ada"});
  ada->set_ready(true);
  play(1s);
  EXPECT_EQ(ada->room()->waiting_for(), "Waiting for 1 more player.");
  join(ada, {"Bo"});
  play(1s);
  EXPECT_EQ(ada->room()->waiting_for(), "Waiting for Bo to be ready.");
  EXPECT_EQ(ada->match(), nullptr);
}

TEST_F(Rooms, TickSixtyTimesASecondWithoutDrift) {
  host(modes::playground, {});
  start();
  const int first = room_tick();
  play(10min);
  EXPECT_EQ(room_tick() - first, 10 * 60 * 60);
}

TEST_F(Rooms, TakeACodeInAnyCaseAndNameAWrongOne) {
  Client& ada = host(modes::arena, {"Ada"});
  std::string typed = " " + ada->room()->code() + " ";
  for (char& letter : typed) letter = static_cast<char>(std::tolower(letter));
  Client& bo = connect({"Bo"});
  bo->join_room("nope");
  bo->join_room(typed);
  play(1s);
  EXPECT_EQ(bo.notices, "There is no room with the code \"NOPE\".");
  EXPECT_EQ(bo->room()->members_size(), 2);
}

TEST_F(Rooms, RefuseASeatWhenFullButStillLetOneWatch) {
  Client& ada = host(modes::versus, {"Ada"});
  const session::Entry four{.seats = std::vector<modes::Seat>(4)};
  ada->set_seats(four.seats);
  join(ada, {"Bo"}, four);
  Client& cy = join(ada, {"Cy"});
  EXPECT_EQ(cy.notices, "That room is full: it has 8 seats.");
  EXPECT_EQ(cy->refusal_cause(), pb::SEATS_TAKEN);
  EXPECT_NE(join(ada, {"Di"}, {.seats = {}})->room(), nullptr);
}

TEST_F(Rooms, RefuseARuleOutOfRangeOrAnUnknownLevelByName) {
  EXPECT_THAT(host(modes::versus, {}, {.garbage_cap = 0}).notices,
              HasSubstr("garbage_cap must be from 1 to 40"));
  EXPECT_THAT(host(modes::race, {}, {.level = "moon"}).notices, HasSubstr("no level \"moon\""));
  play(1s);
  EXPECT_EQ(server.services.metrics->rooms, 0);
}

TEST_F(Rooms, NumberThoseWhoShareAName) {
  Client& first = host(modes::arena, {"Ada"});
  EXPECT_EQ(join(first, {"Ada"})->me()->name(), "Ada 2");
}

TEST_F(Rooms, QuickPlayGathersPlayersOfOneModeAndSkipsLockedRooms) {
  Client& locked = connect({"Locked"});
  locked->create_room(modes::arena, {}, {.password = "secret"});
  std::array players = {&connect({"Ada"}), &connect({"Bo"}), &connect({"Cy"})};
  (*players[0])->quick_play(modes::arena);
  (*players[1])->quick_play(modes::arena);
  (*players[2])->quick_play(modes::versus);
  play(1s);
  EXPECT_EQ((*players[0])->room()->code(), (*players[1])->room()->code());
  EXPECT_EQ((*players[0])->room()->members_size(), 2);
  EXPECT_EQ((*players[2])->room()->members_size(), 1);
}

TEST_F(Rooms, ListAllButTheUnlisted) {
  Client& ada = host(modes::race, {"Ada"});
  connect({"Bo"})->create_room(modes::race, {}, {}, true);
  Client& cy = connect({"Cy"});
  play(1s);
  cy->request([](pb::ClientMessage& message) { message.mutable_list_rooms(); });
  play(1s);
  ASSERT_EQ(cy->room_list()->rooms_size(), 1);
  EXPECT_EQ(cy->room_list()->rooms(0).code(), ada->room()->code());
  EXPECT_EQ(cy->room_list()->rooms(0).host(), "Ada");
}

TEST_F(Rooms, LetOnlyTheHostKickAndPassTheRoomOnWhenTheHostLeaves) {
  Client& ada = host(modes::arena, {"Ada"});
  Client& bo = join(ada, {"Bo"});
  Client& cy = join(ada, {"Cy"});
  const auto kick_cy = [id = cy->me()->id()](pb::ClientMessage& message) { message.set_kick(id); };
  bo->request(kick_cy);
  play(1s);
  EXPECT_EQ(bo.notices, "Only the host can do that.");
  ada->leave_room();
  play(1s);
  EXPECT_TRUE(bo->is_host());
  bo->request(kick_cy);
  play(1s);
  EXPECT_EQ(cy->room(), nullptr);
  EXPECT_EQ(cy.notices, "The host removed you from the room.");
}

TEST_F(Rooms, PassOnChatAsPlainTextAtALimitedRate) {
  Client& ada = host(modes::arena, {"Ada"});
  RawClient& mallory = join_raw(ada);
  for (int line = 0; line < 20; ++line) {
    mallory.send([](pb::ClientMessage& message) { message.set_chat("hi\n\x1b[2J{} %s"); });
  }
  play(500ms);
  ASSERT_EQ(ada->chat().size(), 5U);
  EXPECT_EQ(ada->chat().front().text(), "hi[2J{} %s");
  EXPECT_THAT(mallory.last(pb::ServerMessage::kRefusal)->refusal(), HasSubstr("too quickly"));
}

TEST_F(Rooms, PlayRoundsUntilSomebodyHasWonEnough) {
  Client& ada = host(modes::versus, {"Ada"}, {.first_to = 2});
  Client& bo = join(ada, {"Bo"});
  start();
  for (Client* loser : {&bo, &ada}) {
    lose(*loser);
    EXPECT_FALSE(ada.results().series_over());
    play_until([&] { return ada.playing(); });
  }
  lose(bo);
  EXPECT_TRUE(ada.results().series_over());
  EXPECT_EQ(ada.results().rows(0).series_points(), 2U);
  EXPECT_EQ(ada.results().rows(1).series_points(), 1U);
}

TEST_F(Rooms, RunACupOverSuccessiveLevels) {
  Client& ada = host(modes::race, {}, {.time_limit_s = 10, .cup_levels = 2});
  start();
  play_until([&] { return ada.has_results() && ada.results().series_over(); }, 60s);
  ASSERT_EQ(server.storage.played.size(), 2U);
  EXPECT_EQ(server.storage.played[0].setup.level->name, ada->room()->levels(0).name());
  EXPECT_EQ(server.storage.played[1].setup.level->name, ada->room()->levels(1).name());
}

TEST_F(Rooms, DealTeamsEvenlyAndWillNotStartWithOne) {
  Client& ada = host(modes::versus, {"Ada"}, {.teams = 2});
  Client& bo = join(ada, {"Bo"});
  EXPECT_EQ(bo->me()->teams(0), 1U);
  bo->set_seats({{.team = 0}});
  play(1s);
  EXPECT_EQ(ada->room()->waiting_for(), "Everybody is on the same team.");
}

TEST_F(Rooms, GiveTheMatchToWhoeverStays) {
  Client& ada = host(modes::versus, {"Ada"});
  Client& bo = join(ada, {"Bo"});
  start();
  play(1s);
  bo.session.reset();
  play_until([&] { return ada.has_results(); }, 1s);
  EXPECT_EQ(ada.results().rows(0).place(), 1U);
}

TEST_F(Rooms, SeatANewcomerInPlayWhereTheModeAllowsIt) {
  for (const modes::Mode* mode : {&modes::race, &modes::arena, &modes::playground}) {
    clients.clear();
    Client& ada = host(*mode, {.name = "Ada", .skill = 0});
    Client& bo = join(ada, {.name = "Bo", .skill = 0});
    start();
    play(2s);
    join(ada, {.name = "Cy", .skill = 0});
    bo->leave_room();
    play(2s);
    Client& di = join(ada, {.name = "Di", .skill = 0});
    play(8s);
    EXPECT_THAT(di->match()->own_seats(), testing::ElementsAre(1)) << mode->name;
    EXPECT_EQ(ada->match()->confirmed().setup.seats[1].name, "Di");
    EXPECT_GT(di->stats().inputs, 20);
    for (Client& client : clients) EXPECT_EQ(client->stats().desyncs, 0) << mode->name;
  }
}

TEST_F(Rooms, KeepTheTimeOfARacerWhoLeftWhenSomebodyElseJoins) {
  Client& ada = host(modes::race, {"Ada"});
  Client& bo = join(ada, {.name = "Bo", .skill = 5});
  start();
  const auto has_finished = [](const session::WorldCue& seen) {
    return seen.cue.kind == static_cast<int>(platformer::CueKind::finish);
  };
  play_until([&] { return std::ranges::any_of(ada.cues, has_finished); }, 60s);
  bo->leave_room();
  play(1s);
  join(ada, {"Cy"});
  play_until([&] { return ada.has_results(); }, 3min);
  EXPECT_EQ(server.storage.played.back().setup.seats[1].name, "Bo");
  EXPECT_EQ(ada.results().rows(1).place(), 1U);
}

TEST_F(Rooms, LetALatecomerWatchUntilTheNextMatch) {
  Client& ada = host(modes::versus, {.name = "Ada", .skill = 0});
  join(ada, {.name = "Bo", .skill = 0});
  start();
  play(5s);
  Client& cy = join(ada, {"Cy"});
  play(10s);
  EXPECT_THAT(cy->match()->own_seats(), testing::IsEmpty());
  EXPECT_GE(cy->stats().hashes_checked, 18);
  EXPECT_EQ(cy->stats().desyncs, 0);
  EXPECT_NEAR(cy->match()->scene().worlds[0].after->tick().count, room_tick(), 15);
}

TEST_F(Rooms, LetFourSeatsShareOneConnection) {
  for (const modes::Mode* mode : {&modes::versus, &modes::arena}) {
    clients.clear();
    Client& ada = host(*mode, {.skill = 0, .conditions = {.rtt_ms = 80}});
    ada->set_seats(std::vector<modes::Seat>(4));
    start();
    play(10s);
    EXPECT_THAT(ada->match()->own_seats(), testing::ElementsAre(0, 1, 2, 3));
    EXPECT_GT(ada->stats().inputs, 200);
    EXPECT_EQ(ada->stats().own_corrections, 0) << mode->name;
  }
}

TEST_F(Rooms, RestartAtOnceOnlyForSomebodyAlone) {
  const auto restart = [](pb::ClientMessage& message) { message.mutable_restart(); };
  Client& ada = host(modes::sprint, {.skill = 0});
  start();
  play(3s);
  ada->request(restart);
  play(100ms);
  EXPECT_EQ(ada->matches_seen(), 2);
  EXPECT_EQ(ada.confirmed(0).tick(), Tick{});
  join(ada, {"Bo"});
  ada->request(restart);
  play(1s);
  EXPECT_EQ(ada.notices, "You can restart only when you play alone.");
}

TEST_F(Rooms, PauseOnAnEmbeddedServerAndGoOnUnharmed) {
  server.services.can_pause = true;
  Client& ada = host(modes::marathon, {.skill = 0});
  start();
  play(3s);
  ada->request([](pb::ClientMessage& message) { message.set_pause(true); });
  play(100ms);
  const int paused_at = room_tick();
  play(60s);
  EXPECT_EQ(room_tick(), paused_at);
  ada->request([](pb::ClientMessage& message) { message.set_pause(false); });
  play(5s);
  EXPECT_NEAR(ada.confirmed(0).tick().count, paused_at + 300, 30);
  EXPECT_EQ(ada->stats().own_corrections + ada->stats().silences, 0);
}

TEST_F(Rooms, SeatHouseBotsAndSendThemHomeWithTheLastPlayer) {
  Client& ada = host(modes::versus, {});
  ada->request([](pb::ClientMessage& message) {
    message.mutable_add_bots()->set_count(2);
    message.mutable_add_bots()->set_skill(1);
  });
  play_until([&] { return ada->room()->members_size() == 3; });
  EXPECT_TRUE(ada->room()->members(1).bot());
  start();
  const std::uint64_t untouched = ada.confirmed(0).hash();
  play(5s);
  EXPECT_NE(ada.confirmed(1).hash(), untouched);
  EXPECT_NE(ada.confirmed(1).hash(), ada.confirmed(0).hash());
  ada.session.reset();
  play(1s);
  EXPECT_EQ(server.services.metrics->rooms, 0);
  EXPECT_EQ(server.services.metrics->players, 0);
}

TEST_F(Rooms, SeatOnlySoManyBotsOfTheTopSkill) {
  Client& ada = host(modes::royale, {});
  ada->request([](pb::ClientMessage& message) {
    message.mutable_add_bots()->set_count(20);
    message.mutable_add_bots()->set_skill(bots::max_skill);
  });
  play_until([&] { return ada->room()->members_size() == 21; });
  EXPECT_EQ(ada->room()->members(16).name(), "Summit 16");
  EXPECT_EQ(ada->room()->members(17).name(), "Tower");
}

TEST_F(Rooms, GiveAThinClientReadableStateAndApplyItsKeysAtTheNextTick) {
  Client& ada = host(modes::versus, {});
  RawClient& thin = join_raw(ada, 1);
  start();
  thin.send([](pb::ClientMessage& message) {
    message.mutable_press()->mutable_input()->set_key(pb::HARD_DROP);
    message.mutable_press()->mutable_input()->set_down(true);
  });
  play_tick();  // It is written,
  play_tick();  // applied and answered.
  const pb::State& state = thin.last(pb::ServerMessage::kState)->state();
  EXPECT_EQ(state.worlds(1).board().pieces(), 1U);
  EXPECT_EQ(state.worlds(1).board().previews().size(), 5U);
  EXPECT_EQ(thin.last(pb::ServerMessage::kUpdate), nullptr);
}

TEST_F(Rooms, EndOnlyTheRoomThatHasAFault) {
  Client& ada = host(modes::marathon, {.skill = 0});
  start();
  Client& bo = host(modes::playground, {});
  server.services.levels = []() -> rooms::LevelCatalogPtr { throw std::logic_error("planted"); };
  bo->set_ready(true);
  play(3s);
  EXPECT_THAT(bo->close_reason(), HasSubstr("fault in the server"));
  EXPECT_TRUE(ada.playing());
  EXPECT_EQ(server.services.metrics->room_faults, 1);
}

}  // namespace
}  // namespace stackrun::test
