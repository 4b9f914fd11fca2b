// What each part of a room's spec does, and how a series is scored.
#include "common/wire/convert.hpp"
#include "common/wire/protocol.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

using namespace rooms;
using testing::ElementsAre;
using testing::IsEmpty;

/// Such as "1 Ada 2": place, name and points, and "forfeited" after them.
std::vector<std::string> lines_of(const Series& series) {
  std::vector<std::string> lines;
  lines.reserve(series.entrants.size());
  for (const Entrant& entrant : series.entrants) {
    lines.push_back(std::to_string(entrant.place) + " " + entrant.name + " " +
                    std::to_string(entrant.points) + (entrant.forfeited ? " forfeited" : ""));
  }
  std::ranges::sort(lines);
  return lines;
}

class RoomSpecs : public Netcode {
 protected:
  RoomSpec spec_of(const modes::Mode& mode, const modes::Rules& rules = {}) {
    pb::Configure game;
    game.set_mode(std::string(mode.name));
    *game.mutable_rules() = wire::encode(rules);
    return {.game = GameChoice(game, server.services),
            .on_outcome = [this](const Series& series) { outcomes.push_back(series); }};
  }

  /// As a tournament would make it.
  RoomSpec arranged(const std::vector<std::string>& names, const modes::Rules& rules = {}) {
    RoomSpec spec = spec_of(modes::versus, rules);
    for (const std::string& name : names) spec.reserved_seats.push_back({"key " + name, name});
    spec.permissions = {Allowed::nobody, Allowed::nobody, Allowed::nobody, Allowed::nobody};
    spec.start = Start::when_seated;
    spec.single_series = true;
    spec.no_show_timeout = 60s;
    spec.leaver_forfeits = Forfeit::series;
    return spec;
  }

  void open(RoomSpec spec) { code = server.open_room(std::move(spec)); }

  Client& enter(const std::string& name, const session::Entry& entry = {}) {
    Client& client = connect({.name = name, .identity = "key " + name});
    client->join_room(code, entry);
    play(200ms);
    return client;
  }

  std::int64_t open_rooms() const { return server.services.metrics->rooms; }

  std::string code;
  std::vector<Series> outcomes;
};

TEST_F(RoomSpecs, ARoomOpensWithNobodyAskingAndOutlivesAnEmptyMoment) {
  open(kept_room(GameChoice("arena", server.services), 1min));
  play(50s);
  Client& ada = enter("Ada");
  ASSERT_TRUE(ada->is_host());
  ada->request([](pb::ClientMessage& message) {
    message.mutable_add_bots()->set_count(1);
    message.mutable_add_bots()->set_skill(1);
  });
  play_until([&] { return ada->room()->members_size() == 2; });
  start();
  ada->leave_room();
  play(50s);
  EXPECT_EQ(server.storage.played.size(), 1U);

  Client& bo = connect({"Bo"});
  bo->join_room(code);
  play(1s);
  EXPECT_EQ(bo->room()->code(), code);
  EXPECT_TRUE(bo->is_host());
  EXPECT_EQ(bo->room()->members_size(), 1);
  bo->leave_room();
  play(59s);
  EXPECT_EQ(open_rooms(), 1);
  play(2s);
  EXPECT_EQ(open_rooms(), 0);
}

TEST_F(RoomSpecs, DrainingClosesAnEmptyRoomAndOpensNoOther) {
  open(kept_room(GameChoice("arena", server.services), 1h));
  open(arranged({"Ada", "Bo"}));
  play(1s);
  server.set_draining(true);
  play(1s);
  EXPECT_EQ(open_rooms(), 0);
  EXPECT_THROW(open(spec_of(modes::arena)), Refusal);
}

TEST_F(RoomSpecs, ARefusedFounderLeavesNoRoomBehind) {
  Client& ada = connect({"Ada"});
  ada->create_room(modes::arena, {}, {.seats = std::vector<modes::Seat>(5)});
  play(200ms);
  EXPECT_THAT(ada.notices, HasSubstr("at most 4 seats"));
  EXPECT_EQ(open_rooms(), 0);
}

TEST_F(RoomSpecs, ReservedSeatsGoOnlyToTheirIdentitiesAndTheirTeams) {
  RoomSpec spec = arranged({"Ada", "Bo"}, {.teams = 2});
  spec.reserved_seats[0].team = 1;
  spec.reserved_seats[1].team = 0;
  open(spec);
  Client& stranger = enter("Cy");
  EXPECT_THAT(stranger.notices, HasSubstr("kept for other players"));
  EXPECT_EQ(stranger->refusal_cause(), pb::SEATS_TAKEN);
  stranger->quick_play(modes::versus);
  EXPECT_THAT(enter("Ada", {.seats = std::vector<modes::Seat>(2)}).notices, HasSubstr("one seat"));
  EXPECT_NE(stranger->room()->code(), code);

  Client& ada = enter("Ada", {.seats = {{.team = 0}}});
  EXPECT_EQ(ada->me()->teams(0), 1U);
  EXPECT_EQ(ada->room()->host(), 0U);
  Client& spectator = enter("Di", {.seats = {}});
  ASSERT_NE(spectator->room(), nullptr);
  EXPECT_EQ(ada->match(), nullptr);
  enter("Bo");
  play_until([&] { return ada.playing() && spectator.playing(); });
}

TEST_F(RoomSpecs, PermissionsSayWhoMayAskForWhat) {
  RoomSpec spec = spec_of(modes::arena);
  spec.empty_timeout = 1min;
  spec.permissions = {.choose_game = Allowed::nobody, .control_match = Allowed::anybody};
  open(spec);
  Client& ada = enter("Ada");
  Client& bo = enter("Bo");
  ada->configure(modes::race, {});
  bo->request([&](pb::ClientMessage& message) { message.set_kick(ada->me()->id()); });
  bo->request([](pb::ClientMessage& message) { message.mutable_start(); });
  play_until([&] { return ada.playing(); });
  EXPECT_EQ(ada.notices, "This room does not let its players do that.");
  EXPECT_EQ(bo.notices, "Only the host can do that.");
  EXPECT_EQ(ada->room()->game().mode(), "arena");
}

TEST_F(RoomSpecs, WhoeverComesWinsIfTheOtherDoesNot) {
  open(arranged({"Ada", "Bo"}));
  Client& ada = enter("Ada");
  play(58s);
  EXPECT_THAT(outcomes, IsEmpty());
  play(3s);
  ASSERT_EQ(outcomes.size(), 1U);
  EXPECT_THAT(lines_of(outcomes[0]), ElementsAre("1 Ada 0", "2 Bo 0 forfeited"));
  EXPECT_THAT(ada.notices, HasSubstr("too few players came"));
  EXPECT_THAT(server.storage.played, IsEmpty());
  EXPECT_EQ(open_rooms(), 0);
}

TEST_F(RoomSpecs, TheOutcomeIsToldEvenIfNobodyComes) {
  open(arranged({"Ada", "Bo"}));
  play(61s);
  ASSERT_EQ(outcomes.size(), 1U);
  EXPECT_THAT(lines_of(outcomes[0]), ElementsAre("1 Ada 0 forfeited", "1 Bo 0 forfeited"));
  EXPECT_EQ(open_rooms(), 0);
}

TEST_F(RoomSpecs, ThoseWhoComePlayWithoutANoShowWhoMayThenOnlyWatch) {
  open(arranged({"Ada", "Bo", "Cy"}));
  Client& ada = enter("Ada");
  Client& bo = enter("Bo");
  EXPECT_EQ(ada->room()->waiting_for(), "Waiting for Cy to come.");
  play_until([&] { return ada.playing(); }, 70s);
  EXPECT_THAT(enter("Cy").notices, HasSubstr("forfeited"));
  lose(ada);
  ASSERT_EQ(outcomes.size(), 1U);
  EXPECT_THAT(lines_of(outcomes[0]), ElementsAre("1 Bo 1", "2 Ada 0", "3 Cy 0 forfeited"));

  play(10s);
  EXPECT_EQ(bo->matches_seen(), 1);
}

TEST_F(RoomSpecs, ALeaderWhoLeavesInARoundForfeitsTheSeriesAtOnce) {
  open(arranged({"Ada", "Bo"}, {.first_to = 3}));
  Client& ada = enter("Ada");
  Client& bo = enter("Bo");
  for (int round = 0; round < 2; ++round) {
    play_until([&] { return bo.playing(); });
    lose(bo);
  }
  play_until([&] { return bo.playing(); });
  ada->leave_room();
  play_until([&] { return bo.has_results(); });
  EXPECT_TRUE(bo.results().series_over());
  ASSERT_EQ(outcomes.size(), 1U);
  EXPECT_THAT(lines_of(outcomes[0]), ElementsAre("1 Bo 1", "2 Ada 2 forfeited"));
  EXPECT_EQ(lines_of(server.storage.played.back().series), lines_of(outcomes[0]));
  EXPECT_EQ(server.storage.played.front().series.id, server.storage.played.back().series.id);
}

TEST_F(RoomSpecs, ALeaderWhoLeavesBetweenRoundsForfeitsTheSeriesAtOnce) {
  open(arranged({"Ada", "Bo"}, {.first_to = 3}));
  Client& ada = enter("Ada");
  Client& bo = enter("Bo");
  play_until([&] { return bo.playing(); });
  lose(bo);
  ada->leave_room();
  play(200ms);
  ASSERT_EQ(server.storage.forfeits.size(), 1U);
  EXPECT_THAT(lines_of(server.storage.forfeits[0]), ElementsAre("1 Bo 0", "2 Ada 1 forfeited"));
  EXPECT_FALSE(bo->room()->playing());
  bo->leave_room();
  play(1s);
  EXPECT_EQ(outcomes.size(), 1U);
}

TEST_F(RoomSpecs, TheLastPlayerLeftWinsTheSeries) {
  RoomSpec spec = spec_of(modes::versus, {.first_to = 3});
  spec.empty_timeout = 1min;
  open(spec);
  enter("Ada");
  Client& bo = enter("Bo");
  start();
  bo->leave_room();
  play(10s);
  ASSERT_EQ(outcomes.size(), 1U);
  EXPECT_TRUE(outcomes[0].finished);
  EXPECT_THAT(lines_of(outcomes[0]), ElementsAre("1 Ada 1", "2 Bo 0 forfeited"));
}

class SeriesSeats : public RoomSpecs {
 protected:
  /// Ada has won the first round of a first-to-2 in a custom room.
  void SetUp() override {
    ada = &host(modes::versus, {.name = "Ada", .identity = "key Ada"}, {.first_to = 2});
    code = (*ada)->room()->code();
    bo = &enter("Bo");
    start();
    lose(*bo);
  }

  static void crash(Client& client) {
    client.line.down = true;
    client.line.connection->cut();
    client.asleep = true;
  }

  Client* ada = nullptr;
  Client* bo = nullptr;
};

TEST_F(SeriesSeats, ALateSpectatorIsToldTheScore) {
  const pb::RoomState& room = *enter("Cy", {.seats = {}})->room();
  EXPECT_THAT(room.members(0).series_points(), ElementsAre(1));
  EXPECT_THAT(room.members(1).series_points(), ElementsAre(0));
}

TEST_F(SeriesSeats, BelongToTheIdentityAcrossARestartBetweenRounds) {
  crash(*ada);
  play(20s);
  EXPECT_TRUE((*bo)->room()->playing());
  Client& again = enter("Ada");
  play_until([&] { return again.playing() && bo->playing(); });
  lose(*bo);
  EXPECT_THAT(lines_of(server.storage.played.back().series), ElementsAre("1 Ada 2", "2 Bo 0"));
}

TEST_F(SeriesSeats, BelongToTheIdentityAcrossARestartInPlay) {
  play_until([&] { return ada->playing(); });
  ada->tap(Key::hard_drop);
  play(1s);
  crash(*ada);
  play(5s);
  Client& again = enter("Ada");
  ASSERT_EQ(again->match()->own_seats().size(), 1U);
  play(1s);
  lose(again);
  EXPECT_THAT(lines_of(server.storage.played.back().series), ElementsAre("0 Ada 1", "0 Bo 1"));
  EXPECT_EQ(again->stats().desyncs, 0);
}

TEST_F(SeriesSeats, KeepTheirPointsForWhoeverLeavesAndComesBackButNotForTheName) {
  (*ada)->leave_room();
  play(200ms);
  Client& namesake = connect({.name = "Ada", .identity = "another key"});
  namesake->join_room(code);
  (*ada)->join_room(code);
  play_until([&] { return ada->playing(); });
  play(200ms);
  EXPECT_THAT((*ada)->me()->series_points(), ElementsAre(1));
  EXPECT_THAT(namesake->me()->series_points(), ElementsAre(0));
}

TEST_F(SeriesSeats, AreGivenUpWhenTheResumeTimeoutPasses) {
  crash(*ada);
  play(wire::resume_timeout + 1s);
  EXPECT_FALSE((*bo)->room()->playing());
  EXPECT_EQ(server.storage.played.size(), 1U);
}

TEST_F(RoomSpecs, ARankedPlayerWhoseRivalNeverComesGoesBackToTheLobbyUnrated) {
  open(ranked_room(server.services, {{"key Ada", "Ada"}, {"key Bo", "Bo"}}));
  Client& ada = enter("Ada");
  EXPECT_TRUE(ada->room()->ranked());
  EXPECT_THAT(enter("Cy", {.seats = {}}).notices, HasSubstr("only for its players"));
  play(wire::resume_timeout);
  EXPECT_EQ(ada->room(), nullptr);
  EXPECT_THAT(server.storage.played, IsEmpty());
  EXPECT_THAT(server.storage.forfeits, IsEmpty());
}

TEST_F(RoomSpecs, AFaultWhileSomebodyEntersEndsOnlyThatRoom) {
  Client& bystander = host(modes::marathon, {});
  code = host(modes::playground, {})->room()->code();
  server.services.levels = []() -> LevelCatalogPtr { throw std::logic_error("planted"); };
  EXPECT_THAT(enter("Bo")->close_reason(), HasSubstr("fault in the server"));
  EXPECT_NE(bystander->room(), nullptr);
  EXPECT_EQ(open_rooms(), 1);
}

}  // namespace
}  // namespace stackrun::test
