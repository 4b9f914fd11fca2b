// What reaches storage: finished runs, whole replays, and duels that count.
#include "common/modes/platformer_match.hpp"
#include "common/modes/tetris_referee.hpp"
#include "common/wire/replay.hpp"
#include "tests/support/platformer/drawn_level.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

/// Notes the matches that are stored while they run, and gives the ratings that a test sets.
struct ObservedStorage final : rooms::NullStorage {
  std::future<pb::Receipt> store(rooms::PlayedMatch match) override {
    if (match.running) running.push_back(match);
    return NullStorage::store(std::move(match));
  }
  std::future<int> rating_of(const std::string& identity) override {
    return rooms::ready_future(ratings.try_emplace(identity, rooms::first_rating).first->second);
  }

  std::vector<rooms::PlayedMatch> running;
  std::map<std::string, int> ratings;
};

class Results : public Netcode {
 protected:
  Results() {
    server.storage.real = &storage;
    use_levels({platformer::draw_level({"........", ".S....F.", "########"})});
  }

  static const modes::World& shown(Client& client) {
    const session::Scene scene = client->match()->scene();
    return *scene.worlds[scene.own_seats.front()].after;
  }

  /// Returns in the very frame that first shows the finish.
  void run_to_the_finish(Client& racer) {
    racer->press(0, {.key = Key::right, .down = true});
    play_until([&] { return shown(racer).as<platformer::World>().best.finish_ticks > 0; });
  }

  std::pair<Client&, Client&> duel() {
    Client& ada = connect({.name = "Ada", .identity = "ada"});
    Client& bo = connect({.name = "Bo", .identity = "bo"});
    ada->queue_ranked();
    bo->queue_ranked();
    play_until([&] { return ada->match() != nullptr && bo->match() != nullptr; });
    return {ada, bo};
  }

  const sim::EndedMatch& last_match() { return server.storage.played.at(server.storage.played.size() - 1); }

  ObservedStorage storage;
};

TEST_F(Results, AFinishThatArrivesTogetherWithARestartStopOrLeaveCounts) {
  using Request = pb::ClientMessage;
  for (const auto end : {&Request::mutable_restart, &Request::mutable_stop, &Request::mutable_leave}) {
    for (const net::Time stall : {0ms, 1500ms}) {
      clients.clear();
      Client& ada = host(modes::race, {.identity = "ada"});
      start();
      server.storage.played.clear();
      ada.line.connection->freeze(stall);
      run_to_the_finish(ada);
      const int ticks = shown(ada).as<platformer::World>().best.finish_ticks;
      ada->request([&](Request& message) { (message.*end)(); });
      play_until([&] { return !server.storage.played.empty(); });
      EXPECT_EQ(last_match().standings[0].score, ticks);
      EXPECT_EQ(wire::read_replays(last_match().replay_file)[0]
                    .end.worlds[0]
                    .as<platformer::World>()
                    .best.finish_ticks,
                ticks);
    }
  }
}

TEST_F(Results, ARunIsStoredWithItsReplayAsItFinishesWhileTheRaceGoesOn) {
  Client& ada = host(modes::race, {.identity = "ada"});
  join(ada, {"Bo"});
  start();
  run_to_the_finish(ada);
  play(500ms);
  ASSERT_EQ(storage.running.size(), 1U);
  EXPECT_THAT(server.storage.played, testing::IsEmpty());
  std::string file;
  storage.running[0].replay.append_to(file);
  const int ticks = wire::read_replays(file)[0].end.worlds[0].as<platformer::World>().best.finish_ticks;
  EXPECT_GT(ticks, 0);
  EXPECT_EQ(storage.running[0].standings[0].score, ticks);
}

TEST_F(Results, StoppingWhileOnesOwnBoardLagsKeepsARivalsSprint) {
  Client& ada = host(modes::sprint, {.skill = 0});
  Client& bo = join(ada, {.name = "Bo", .skill = 4, .identity = "bo"});
  start();
  play_until([&] { return shown(bo).as<tetris::World>().stats.lines >= 39 || shown(bo).over(); }, 120s);
  ada.asleep = true;
  play_until([&] { return shown(bo).over(); });
  play(200ms);
  ada.asleep = false;
  ada->request([](pb::ClientMessage& message) { message.mutable_stop(); });
  play_until([&] { return !server.storage.played.empty(); });
  EXPECT_GT(last_match().standings[1].score, 0);
  EXPECT_FALSE(last_match().seats[1].too_fast);
}

TEST_F(Results, ASprintBeyondAnyHumanPaceIsMarked) {
  Client& ada = host(modes::sprint, {.identity = "ada"});
  start();
  lose(ada);  // A piece in every tick.
  EXPECT_TRUE(last_match().seats[0].too_fast);
}

TEST_F(Results, NobodyHasAPlaceUnlessSomebodyFinishes) {
  Client& ada = host(modes::race, {}, {.time_limit_s = 10});
  join(ada, {"Bo"});
  start();
  play_until([&] { return ada.has_results(); }, 15s);
  EXPECT_THAT(last_match().standings, testing::Each(modes::Standing{}));
  EXPECT_THAT(last_match().series.entrants, testing::Each(testing::Field(&rooms::Entrant::place, 0)));
  EXPECT_FALSE(last_match().had_input);
}

TEST_F(Results, ALongSessionIsRecordedWholeInParts) {
  Client& ada = host(modes::playground, {});
  start();
  for (int tick = 0; tick < 10 * 60 * ticks_per_second; ++tick) {
    ada->press(0, {.key = Key::pointer, .at = {100'000 + tick, -100'000}});
    play_tick();
  }
  ada->request([](pb::ClientMessage& message) { message.mutable_stop(); });
  play(1s);
  EXPECT_GT(last_match().replay_file.size(), 256U * 1024);
  EXPECT_GE(storage.running.size(), 4U);
  const wire::Replay replay = wire::read_replays(last_match().replay_file)[0];
  EXPECT_FALSE(replay.cut_off);
  EXPECT_EQ(replay.last_tick.count, last_match().ticks);
  EXPECT_EQ(wire::hash_worlds(replay.end.worlds), last_match().hash);
}

TEST_F(Results, TheFirstToQuitADuelLosesEvenIfTheOtherLagsAndFollows) {
  auto [ada, bo] = duel();
  play(5s);
  bo.asleep = true;
  play(1s);
  ada->leave_room();
  play(100ms);
  bo.session.reset();
  play(1s);
  EXPECT_TRUE(last_match().series.finished);
  for (const rooms::Entrant& entrant : last_match().series.entrants)
    EXPECT_EQ(entrant.place, entrant.name == "Bo" ? 1 : 2);
}

TEST_F(Results, ADuelNotesWhoPressedAKey) {
  auto [ada, bo] = duel();
  play(4s);
  ada.tap(Key::left);
  play(1s);
  bo->leave_room();
  play(3s);
  for (const rooms::Entrant& entrant : last_match().series.entrants)
    EXPECT_EQ(entrant.played, entrant.name == "Ada");
}

TEST_F(Results, AnIdentityPlaysOneDuelAtATime) {
  auto [ada, bo] = duel();
  Client& twin = connect({.identity = "ada"});
  twin->queue_ranked();
  play(4s);
  EXPECT_THAT(twin.notices, HasSubstr("not decided yet"));

  lose(bo);
  twin.notices.clear();
  twin->queue_ranked();
  connect({.name = "Cy", .identity = "cy"})->queue_ranked();
  play_until([&] { return twin->room() != nullptr; });
}

TEST_F(Results, ADuellistWhoRestartsTheGameGoesOnWithTheDuel) {
  auto [ada, bo] = duel();
  play(4s);
  bo.asleep = true;
  bo.line.connection->cut();
  play(5s);
  Client& again = connect({.name = "Bo", .identity = "bo"});
  ASSERT_TRUE(again->welcome().held_seat().ranked());
  again->join_room(again->welcome().held_seat().code());
  play_until([&] { return again.playing(); });
  lose(ada);
  for (const rooms::Entrant& entrant : last_match().series.entrants)
    EXPECT_EQ(entrant.place, entrant.name == "Bo" ? 1 : 2);
}

TEST_F(Results, TheQueuePassesOverADeadLinkAndUsesPresentRatings) {
  Client& ada = connect({.identity = "ada"});
  Client& bo = connect({.name = "Bo", .identity = "bo"});
  Client& cy = connect({.name = "Cy", .identity = "cy"});
  ada->queue_ranked();
  play(100ms);
  ada.asleep = true;
  play(3s);
  storage.ratings["cy"] = 2500;
  bo->queue_ranked();
  cy->queue_ranked();
  play(5s);
  EXPECT_EQ(server.services.metrics->rooms, 0);
}

TEST_F(Results, SomebodyWhoseRoomIsGoneIsToldWhatCounts) {
  RawClient& raw = connect_raw();
  raw.greet();
  raw.send([](pb::ClientMessage& message) {
    message.mutable_enter()->set_code("BCDFG");
    message.mutable_enter()->set_resume_token("from before a crash");
  });
  play(100ms);
  EXPECT_THAT(raw.last(pb::ServerMessage::kRefusal)->refusal(),
              HasSubstr("has no result and changes no rating"));
}

}  // namespace
}  // namespace stackrun::test
