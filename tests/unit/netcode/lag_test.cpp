// What players see on a bad network.
#include "common/platformer/world.hpp"
#include "common/tetris/world.hpp"
#include "tests/unit/netcode/harness.hpp"
#include "tools/sim/clients/simulation.hpp"
#include "tools/sim/soak/inject_desync.hpp"

namespace stackrun::test {
namespace {

constexpr sim::NetworkConditions rough{.rtt_ms = 300, .jitter_ms = 100, .stall_ms = 1000};

sim::SimulationResult run(const modes::Mode& mode, int players, int seconds,
                          sim::NetworkConditions conditions, int seed = 1) {
  return sim::simulate({.plan = {.mode = &mode, .players = players, .seed = static_cast<std::uint64_t>(seed)},
                        .conditions = conditions,
                        .ticks = seconds * ticks_per_second});
}

TEST(Simulation, RepeatsFromItsSeed) {
  EXPECT_EQ(run(modes::arena, 4, 10, rough).summary.hash, run(modes::arena, 4, 10, rough).summary.hash);
  EXPECT_NE(run(modes::arena, 4, 10, rough).summary.hash, run(modes::arena, 4, 10, rough, 2).summary.hash);
}

TEST(Simulation, NoModeDesyncsAndNoOwnWorldIsCorrectedOnARoughNetwork) {
  for (const modes::Mode* mode : modes::all_modes()) {
    const session::Stats stats = run(*mode, 4, 30, rough).totals.stats;
    EXPECT_GT(stats.hashes_checked, 30) << mode->name;
    EXPECT_EQ(stats.desyncs, 0) << mode->name;
    if (mode->clock == modes::Clock::room) continue;
    EXPECT_EQ(stats.own_corrections, 0) << mode->name;
  }
}

TEST(Simulation, LagCausesNoMisdropWhileGarbageFlows) {
  for (const modes::Mode* mode : {&modes::versus, &modes::royale}) {
    const sim::SimulationResult outcome = run(*mode, 8, 120, rough);
    EXPECT_GT(outcome.summary.attacks, 20);
    EXPECT_EQ(outcome.totals.stats.own_corrections, 0);
  }
}

TEST(Simulation, StallsPastTheAllowanceCorrectButNeverDesync) {
  const sim::SimulationResult outcome =
      run(modes::versus, 4, 120, {.rtt_ms = 300, .jitter_ms = 100, .stall_ms = 3000});
  EXPECT_GT(outcome.totals.stats.own_corrections, 0);
  EXPECT_EQ(outcome.totals.stats.desyncs, 0);
  EXPECT_EQ(outcome.totals.connected, 4);
  EXPECT_GT(outcome.summary.pieces, 200);
}

TEST(Simulation, TheClientLeadsJustEnoughForItsInputToBeOnTime) {
  for (const sim::NetworkConditions conditions : {sim::NetworkConditions{150, 30}, {20, 10}, {400, 60}}) {
    const sim::SimulationResult outcome = run(modes::arena, 4, 60, conditions);
    EXPECT_LE(outcome.lead_ms, conditions.rtt_ms / 2 + 2 * conditions.jitter_ms + 34);
    // One minute has too few late inputs to give a steady share.
    session::Stats total = outcome.totals.stats;
    for (int seed = 2; seed <= 3; ++seed) total += run(modes::arena, 4, 60, conditions, seed).totals.stats;
    EXPECT_LT(total.late_inputs * 100, total.inputs);
  }
}

TEST(Simulation, PredictionStillWorksAtAPingOfOverASecond) {
  const sim::SimulationResult outcome = run(modes::arena, 4, 60, {1200, 100});
  EXPECT_LT(outcome.totals.stats.late_inputs * 20, outcome.totals.stats.inputs);
  EXPECT_EQ(outcome.totals.stats.silences + outcome.totals.stats.desyncs, 0);
}

class Lag : public Netcode {
 protected:
  static const platformer::Player& runner(const modes::World& world) {
    return world.as<platformer::World>().players[0];
  }
};

TEST_F(Lag, AKeyChangeLeavesForOthersInTheTickThatAppliesItButNotForItsSender) {
  Client& ada = host(modes::arena, {"Ada"});
  Client& bo = join(ada, {"Bo"});
  start();
  play(3s);
  int own_packets = 0;
  for (int change = 0; change < 20; ++change) {
    const std::int64_t packets_before = ada.line.connection->packets_from(sim::VirtualConnection::server);
    const int stamp = ada->match()->scene().worlds[0].before->tick().count;
    ada->press(0, {.key = Key::left, .down = change % 2 == 0});
    play_until([&] { return room_tick() > stamp; });
    EXPECT_EQ(bo.confirmed(0).tick().count, stamp + 1);
    own_packets +=
        static_cast<int>(ada.line.connection->packets_from(sim::VirtualConnection::server) - packets_before);
  }
  EXPECT_LT(own_packets, 6);
}

TEST_F(Lag, ARoomThatPutsOffQuietTicksStillEndsWithinThreeOfItsTime) {
  for (const int limit_s : {10, 11, 13}) {
    Client& ada = host(modes::arena, {"Ada"}, {.time_limit_s = limit_s});
    join(ada, {"Bo"});
    start();
    play_until([&] { return room_tick() == limit_s * ticks_per_second - 1; }, 20s);
    for (int tick = 0; tick < 1 + 3; ++tick) play_tick();
    EXPECT_TRUE(ada.has_results());
    clients.clear();
    play(1s);
  }
}

TEST_F(Lag, AKeyHeldIntoAStallIsReleasedAndThenPressedAgain) {
  Client& ada = host(modes::playground, {"Ada"});
  Client& watcher = join(ada, {"Bo"}, {.seats = {}});
  start();
  ada->press(0, {.key = Key::right, .down = true});
  play(500ms);
  ASSERT_TRUE(runner(watcher.confirmed(0)).controls.holds(Key::right));
  ada.line.connection->freeze(2s);
  play(500ms);
  ada.tap(Key::jump);
  play(1s);
  EXPECT_FALSE(runner(watcher.confirmed(0)).controls.holds(Key::right));
  play(1s);
  EXPECT_TRUE(runner(watcher.confirmed(0)).controls.holds(Key::right));
  for (const session::WorldCue& seen : watcher.cues) {
    EXPECT_NE(seen.cue.kind, static_cast<int>(platformer::CueKind::jump)) << "stale input was played";
  }
}

TEST_F(Lag, OneClientsBacklogAfterAStallDisturbsNobody) {
  Client& ada = host(modes::versus, {.name = "Ada", .skill = 0});
  Client& bo = join(ada, {.name = "Bo", .skill = 0});
  start();
  bo.line.connection->freeze(1800ms);
  for (int tick = 0; tick < 300; ++tick) {
    play_tick();
    const tetris::World& shown = ada->match()->scene().worlds[1].after->as<tetris::World>();
    ASSERT_FALSE(shown.over());
    ASSERT_LE(shown.tick, ada.confirmed(1).tick()) << "a rival's board is never guessed";
  }
  EXPECT_NEAR(ada->match()->scene().worlds[1].after->tick().count, room_tick(), 20);
  EXPECT_EQ(ada->stats().own_corrections + bo->stats().own_corrections, 0);
}

TEST_F(Lag, EachJumpSoundsOnceHoweverOftenItIsRolledBack) {
  Client& ada = host(modes::playground, {.name = "Ada", .conditions = {200, 40}});
  Client& bo = join(ada, {.name = "Bo", .conditions = {200, 40}});
  start();
  play(3s);
  for (int jump = 0; jump < 5; ++jump) {
    ada.tap(Key::jump);
    play(100ms);
    bo->press(0, {.key = Key::jump, .down = true});
    play(1500ms);
    bo->press(0, {.key = Key::jump});
  }
  for (const int player : {0, 1}) {
    const auto is_jump = [&](const session::WorldCue& seen) {
      return seen.cue.kind == static_cast<int>(platformer::CueKind::jump) && seen.cue.player == player;
    };
    EXPECT_EQ(std::ranges::count_if(ada.cues, is_jump), 5) << player;
  }
  EXPECT_GT(ada->stats().rollbacks, 0);
}

TEST_F(Lag, AHashMismatchIsCountedOnceAndRepairedByAKeyframe) {
  const auto corrupt = [](std::uint32_t /*match*/, int index, modes::World& world) {
    if (index == 1 && world.tick() == Tick{100}) sim::inject_desync(world);
  };
  Client& ada = host(modes::versus, {.skill = 0, .on_confirmed_tick = corrupt});
  Client& bo = join(ada, {.skill = 0});
  start();
  play(3s);
  EXPECT_EQ(ada->stats().desyncs, 1);
  EXPECT_THAT(ada->stats().first_desync,
              testing::ContainsRegex("^world 1 by tick [0-9]+, [a-z_.]+: [0-9]+ against [0-9]+"));
  play(10s);
  EXPECT_EQ(ada->stats().desyncs, 1);
  EXPECT_EQ(bo->stats().desyncs, 0);
}

TEST_F(Lag, ARegularKeyframeCannotHideADesync) {
  const auto corrupt = [](std::uint32_t /*match*/, int /*index*/, modes::World& world) {
    if (world.tick() == Tick{250}) sim::inject_desync(world);
  };
  Client& ada = host(modes::marathon, {.on_confirmed_tick = corrupt});
  start();
  play(10s);
  EXPECT_EQ(server.services.metrics->desyncs, 0) << "a hash found it before the keyframe did";
  EXPECT_EQ(ada->stats().desyncs, 1);
}

TEST_F(Lag, AQuickResumeLosesNothing) {
  Client& ada = host(modes::versus, {.name = "Ada", .skill = 0, .conditions = {100, 20}});
  join(ada, {.name = "Bo", .skill = 0});
  start();
  for (int cut = 0; cut < 8; ++cut) {
    play(2s);
    ada.line.connection->cut();
    play_tick();
    EXPECT_EQ(ada->status(), Session::Status::reconnecting);
  }
  play(2s);
  EXPECT_EQ(ada->status(), Session::Status::online);
  EXPECT_EQ(ada->matches_seen(), 1);
  EXPECT_EQ(ada->stats().own_corrections + ada->stats().silences + ada->stats().desyncs, 0);
}

TEST_F(Lag, ASeatIsHeldForThirtySeconds) {
  Client& ada = host(modes::playground, {.name = "Ada", .skill = 0});
  Client& bo = join(ada, {"Bo"});
  start();
  for (const net::Time outage : {25s, 35s}) {
    ada.line.down = true;
    ada.line.connection->cut();
    play(outage);
    ada.line.down = false;
    const std::int64_t inputs_before = ada->stats().inputs;
    play(3s);
    EXPECT_EQ(bo->room()->members_size(), outage < 30s ? 2 : 1);
    EXPECT_EQ(ada->stats().inputs > inputs_before, outage < 30s);
  }
  EXPECT_THAT(ada->close_reason(), HasSubstr("could not be resumed"));
}

TEST_F(Lag, ALinkThatDiesUnnoticedIsReplaced) {
  Client& ada = host(modes::playground, {.skill = 0});
  start();
  ada.line.connection->freeze(1h);
  play_until([&] { return ada->status() == Session::Status::reconnecting; });
  play_until([&] { return ada->status() == Session::Status::online; }, 1s);
  EXPECT_EQ(ada->room()->members_size(), 1);
}

TEST_F(Lag, WhoeverResumesAfterTheEndStillGetsTheResults) {
  Client& ada = host(modes::race, {"Ada"}, {.time_limit_s = 10});
  start();
  ada.line.down = true;
  ada.line.connection->cut();
  play(20s);
  ada.line.down = false;
  play_until([&] { return ada.has_results(); });
  EXPECT_EQ(wire::hash_worlds(ada->match()->confirmed().worlds), server.storage.played.back().hash);
}

TEST_F(Lag, AReaderThatFallsBehindGetsASnapshotInPlaceOfItsBacklogAndLosesNoChat) {
  Client& ada = host(modes::playground, {.name = "Ada", .skill = 0});
  for (int crowd = 0; crowd < 3; ++crowd) join(ada, {.skill = 0}, {.seats = std::vector<modes::Seat>(4)});
  Client& slow = join(ada, {"Slow"}, {.seats = {}});
  start();
  slow.line.connection->set_capacity(sim::VirtualConnection::server, 1);
  play(240s);
  ada->say("still there?");
  play(20s);
  const std::uint64_t bytes_before = slow->connection().bytes_received();
  slow.line.connection->set_capacity(sim::VirtualConnection::server, 1 << 20);
  play(1s);
  EXPECT_LT(slow->connection().bytes_received() - bytes_before, 80 * 1024U);
  EXPECT_GT(ada->connection().bytes_received(), 100 * 1024U);
  EXPECT_NEAR(slow.confirmed(0).tick().count, room_tick(), 30);
  EXPECT_EQ(slow->chat().size(), 1U);
  EXPECT_EQ(slow->stats().desyncs + ada->stats().silences, 0);
}

}  // namespace
}  // namespace stackrun::test
