// Who gets a seat and keeps it: quick play, idlers, kicks and players who come back.
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

class Seats : public Netcode {
 protected:
  const pb::RoomList& list_rooms(const std::string& mode = {}, int skip = 0, int count = 0) {
    Client& asker = connect({"Asker"});
    asker->request([&](pb::ClientMessage& message) {
      message.mutable_list_rooms()->set_mode(mode);
      message.mutable_list_rooms()->set_skip(skip);
      message.mutable_list_rooms()->set_count(count);
    });
    play_until([&] { return asker->room_list().has_value(); });
    return *asker->room_list();
  }

  void kick(Client& owner, Client& member) {
    owner->request([&](pb::ClientMessage& message) { message.set_kick(member->me()->id()); });
    play_until([&] { return member->room() == nullptr; });
    member.notices.clear();
  }
};

TEST_F(Seats, ASecondTabTakesOverAPlayersOrASpectatorsPlaceAndIsToldThatTheMatchWasSaved) {
  Client& ada = host(modes::versus, {"Ada"});
  Client& bo = join(ada, {.name = "Bo", .identity = "bo"});
  start();
  join(ada, {.name = "Cy", .identity = "cy"}, {.seats = {}});
  lose(ada);
  play(1s);
  Client& bo_again = join(ada, {.name = "Bo", .identity = "bo"}, {.takes_over = true});
  Client& cy_again = join(ada, {.name = "Cy", .identity = "cy"}, {.seats = {}, .takes_over = true});
  play(1s);
  EXPECT_EQ(ada->room()->members_size(), 3);
  EXPECT_EQ(std::pair(bo_again->me()->name(), cy_again->me()->name()),
            std::pair(std::string("Bo"), std::string("Cy")));
  EXPECT_THAT(bo->close_reason(), testing::HasSubstr("second tab"));
  EXPECT_TRUE(bo_again->receipt().has_value());
}

TEST_F(Seats, TheOthersAreToldThatTheHostHasEndedTheMatch) {
  Client& ada = host(modes::versus, {"Ada"});
  Client& bo = join(ada, {"Bo"});
  start();
  ada->request([](pb::ClientMessage& message) { message.mutable_stop(); });
  play(1s);
  EXPECT_EQ(bo->chat().back().text(), "The host has ended the match.");
}

TEST_F(Seats, APlayerWhoCrashedIsOfferedTheSeatWithItsScoreAndNeedsNoPassword) {
  Client& ada = connect({"Ada"});
  ada->create_room(modes::versus, {.first_to = 3}, {.password = "secret"});
  play(100ms);
  Client& bo = join(ada, {.name = "Bo", .identity = "bo"}, {.password = "secret"});
  start();
  lose(ada);
  bo.asleep = true;
  bo.line.connection->cut();
  play(10s);
  EXPECT_FALSE(ada->room()->members(1).connected());
  EXPECT_EQ(ada->room()->members(1).held_ms(), 30'000U);

  Client& again = connect({.name = "Bo", .identity = "bo"});
  const pb::HeldSeat seat = again->welcome().held_seat();
  EXPECT_EQ(std::tuple(seat.own_points(), seat.rival(), seat.rival_points(), seat.seconds_left()),
            std::tuple(1U, "Ada", 0U, 19U));
  again->join_room(seat.code());
  play_until([&] { return again.playing(); });
  EXPECT_EQ(again->me()->series_points(0), 1U);
  EXPECT_FALSE(connect({.identity = "bo"})->welcome().has_held_seat());
}

TEST_F(Seats, QuickPlayStartsByItselfAndMovesAnIdlerToWatching) {
  Client& idler = quick_play(modes::versus, {"Idler"});
  Client& bo = quick_play(modes::versus, {"Bo"});
  bo->set_ready(true);
  play(1s);
  EXPECT_TRUE(bo->room()->has_starts_in_ms());
  play_until([&] { return bo.playing(); }, 23s);
  play(6s);
  lose(bo);
  EXPECT_EQ(idler->me()->teams_size(), 0);
  EXPECT_THAT(idler->chat().back().text(), HasSubstr("pressed no key"));
  EXPECT_EQ(bo->me()->teams_size(), 1);
  EXPECT_TRUE(bo->is_host());
}

TEST_F(Seats, QuickPlayPassesOverARunningSeriesARoomWithoutItsHostAndACustomRoom) {
  const std::string custom = host(modes::versus, {})->room()->code();
  Client& ada = quick_play(modes::versus, {"Ada"});
  EXPECT_NE(ada->room()->code(), custom);
  ada->configure(modes::versus, {.first_to = 3});
  Client& bo = quick_play(modes::versus, {"Bo"});
  play_until([&] { return bo.playing(); }, 25s);
  Client& cy = quick_play(modes::versus, {"Cy"});
  EXPECT_NE(cy->room()->code(), ada->room()->code());

  cy.asleep = true;
  cy.line.connection->cut();
  play(1s);
  EXPECT_EQ(quick_play(modes::versus, {"Di"})->room()->members_size(), 1);
}

TEST_F(Seats, SomebodyWhoComesDuringASeriesWaitsForItsEnd) {
  Client& ada = host(modes::versus, {"Ada"}, {.first_to = 2});
  Client& bo = join(ada, {"Bo"});
  start();
  Client& cy = join(ada, {"Cy"});
  lose(bo);
  play_until([&] { return ada.playing(); });
  EXPECT_EQ(ada->match()->confirmed().setup.seats.size(), 2U);
  lose(bo);
  start();
  EXPECT_EQ(cy->match()->own_seats().size(), 1U);
}

TEST_F(Seats, AKickLastsAndLeavesTheListingTrue) {
  Client& ada = quick_play(modes::versus, {.name = "Ada", .identity = "ada"});
  const std::string code = ada->room()->code();
  for (const std::string identity : {"bo", ""}) {
    kick(ada, join(ada, {.name = "Bo", .identity = identity}));
    EXPECT_THAT(join(ada, {.name = "Not Bo", .identity = identity}).notices, HasSubstr("has removed you"));
    Client& again = quick_play(modes::versus, {.identity = identity});
    EXPECT_NE(again->room()->code(), code);
    again->leave_room();
    play(1s);
  }
  EXPECT_EQ(list_rooms().rooms(0).seats_taken(), 1U);
  EXPECT_NE(join(ada, {.identity = "cy"})->room(), nullptr);
}

TEST_F(Seats, AWatchingHostCanHoldTheStart) {
  Client& ada = host(modes::versus, {"Ada"});
  ada->set_seats({});
  ada->request([](pb::ClientMessage& message) { message.set_hold_start(true); });
  Client& bo = join(ada, {"Bo"});
  bo->set_ready(true);
  join(ada, {"Cy"})->set_ready(true);
  play(5s);
  EXPECT_THAT(bo->room()->waiting_for(), HasSubstr("holding the start"));
  ada->request([](pb::ClientMessage& message) { message.set_hold_start(false); });
  play_until([&] { return bo.playing(); });
}

TEST_F(Seats, TheListOfRoomsIsPagedAndFilteredWithWaitingRoomsFirst) {
  const std::string playing = host(modes::marathon, {})->room()->code();
  start();
  for (int room = 0; room < 4; ++room) host(room < 2 ? modes::marathon : modes::versus, {});
  EXPECT_EQ(list_rooms().rooms_size(), 5);
  EXPECT_EQ(list_rooms("Versus").total(), 2U);
  const pb::RoomList& last_page = list_rooms("marathon", 2, 2);
  ASSERT_EQ(last_page.rooms_size(), 1);
  EXPECT_EQ(last_page.rooms(0).code(), playing);
}

TEST_F(Seats, AnOperatorsRoomIsHostedByAPlayerAndReturnsToItsGame) {
  const std::string code =
      server.open_room(rooms::kept_room(rooms::GameChoice("versus", server.services), 1h));
  Client& watcher = connect({"Watcher"});
  watcher->join_room(code, {.seats = {}});
  play(100ms);
  Client& ada = join(watcher, {"Ada"});
  ada->configure(modes::royale, {});
  play(1s);
  EXPECT_EQ(list_rooms().rooms(0).mode(), "royale");
  watcher->leave_room();
  ada->leave_room();
  play(1s);
  EXPECT_EQ(list_rooms().rooms(0).mode(), "versus");
}

TEST_F(Seats, AnOperatorCanCloseARoomStopMatchesAndUndoADrain) {
  Client& ada = host(modes::playground, {});
  start();
  server.set_draining(true);
  server.stop_matches();
  ada->set_ready(true);
  play(2s);
  EXPECT_FALSE(ada->room()->playing());
  server.set_draining(false);
  play_until([&] { return ada.playing(); });

  EXPECT_FALSE(server.close_room("NONE", "Closed."));
  EXPECT_TRUE(server.close_room(ada->room()->code(), "Closed."));
  play(1s);
  EXPECT_EQ(ada.notices, "Closed.");
  EXPECT_EQ(server.storage.played.size(), 2U);
  EXPECT_EQ(server.services.metrics->rooms, 0);
}

}  // namespace
}  // namespace stackrun::test
