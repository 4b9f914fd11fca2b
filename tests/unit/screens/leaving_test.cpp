// Closing the window, leaving a match, and what the others are told.
#include "client/screens/menus/room_status.hpp"
#include "common/modes/catalog.hpp"
#include "tests/unit/screens/flow.hpp"

namespace stackrun::screens {
namespace {

using testing::HasSubstr;

TEST_F(Flow, ClosingTheWindowInAMatchAsksFirstAndTheRivalIsTold) {
  both_play();
  bob.manager.handle({EventType::close});
  ASSERT_FALSE(bob.manager.finished());
  bob.run(2, &ada);
  ASSERT_EQ(bob.screen(), "question");
  bob.choose("Stay");
  EXPECT_EQ(bob.screen(), "match");

  bob.tap("Escape");
  bob.choose("Leave the room");
  bob.choose("Leave");
  EXPECT_THAT(ada.await("notice ", &bob), HasSubstr("Bob has left."));
}

TEST_F(Flow, ABannerShowsWhileARivalHasLostTheConnection) {
  const auto has_banner = [&] {
    ada.manager.draw();
    const std::size_t vertices = ada.canvas.vertices().size();
    draw_room_status(ada.canvas, ada.manager.context(), ada.session());
    return ada.canvas.vertices().size() > vertices;
  };
  both_play();
  EXPECT_FALSE(has_banner());
  bob.line.connection->cut();
  EXPECT_EQ(ada.await("away "), "Bob");
  EXPECT_TRUE(has_banner());
  EXPECT_EQ(ada.await("notice ", &bob), "Bob is back.");
  EXPECT_FALSE(has_banner());
}

TEST_F(Flow, WhoeverStaysWinsASeriesThatTheLeaderLeaves) {
  ada_hosts();
  ada.session().configure(modes::versus, {.first_to = 3});
  bob_joins();
  bob.await("screen room", &ada);
  ada.choose("Ready");
  bob.choose("Ready");
  ada.await("play", &bob);
  bob_tops_out();
  bob.await("play", &ada);
  ada.session().leave_room();
  EXPECT_EQ(bob.await("series ", &ada), "Bob 1, Ada 1");
  EXPECT_TRUE(server.storage.played.back().series.finished);
}

TEST_F(Flow, ClosingTheWindowTwiceOrWithNothingAtStakeQuits) {
  both_play();
  for (int press = 0; press < 2; ++press) bob.manager.handle({EventType::close});
  EXPECT_TRUE(bob.manager.finished());
  ada.await("screen results");
  ada.manager.handle({EventType::close});
  EXPECT_TRUE(ada.manager.finished());
}

TEST_F(Flow, ASeatIsNotedForACrashOnlyWhileItIsHad) {
  ada.line.identity = "ada";
  ada_hosts();
  ada.run(2);
  EXPECT_EQ(ada.noted_seat.value().host, "example.org");
  ada.tap("Escape");
  ada.await("screen lobby");
  EXPECT_FALSE(ada.noted_seat.has_value());
}

TEST_F(Flow, TheLobbyTurnsPagesOfRooms) {
  for (int room = 0; room < 23; ++room)
    server.open_room(rooms::kept_room(rooms::GameChoice(room < 2 ? "marathon" : "versus", server.services),
                                      std::chrono::hours(1)));
  ada.connect();
  EXPECT_EQ(ada.session().room_list()->rooms_size(), 20);
  ada.choose("Page");
  ada.run(30);
  EXPECT_EQ(ada.session().room_list()->rooms_size(), 3);
  ada.choose("Show");
  ada.run(30);
  EXPECT_EQ(ada.session().room_list()->rooms_size(), 2);
}

}  // namespace
}  // namespace stackrun::screens
