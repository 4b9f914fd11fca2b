// Who may enter, take a seat and be rated, and what an operator can do about them.
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

using Access = Netcode;
using Kind = rooms::AdminAction::Kind;

TEST_F(Access, AServerPasswordKeepsOutWhoeverLacksIt) {
  server.services.password = "open sesame";
  EXPECT_EQ(connect({})->close_reason(), "This server needs a password.");
  EXPECT_EQ(connect({.server_password = "guess"})->close_reason(), "That password is wrong.");
  EXPECT_EQ(connect({.server_password = "open sesame"})->status(), Session::Status::online);
}

TEST_F(Access, AClientIsToldWhenAPasswordWouldHelp) {
  Client& ada = connect({"Ada"});
  ada->create_room(modes::arena, {}, {.password = "secret"});
  play(1s);
  Client& bo = join(ada, {"Bo"});
  EXPECT_EQ(bo->refusal_cause(), pb::PASSWORD_NEEDED);
  bo->join_room("password");
  play(1s);
  EXPECT_EQ(bo->refusal_cause(), pb::OTHER_CAUSE);

  server.services.password = "open sesame";
  EXPECT_EQ(connect({})->refusal_cause(), pb::PASSWORD_NEEDED);
}

TEST_F(Access, PastTheLimitOfGuessesEvenTheRightPasswordWaits) {
  Client& ada = connect({"Ada"});
  ada->create_room(modes::arena, {}, {.password = "secret"});
  play(1s);
  for (int guess = 0; guess < 16; ++guess) {
    EXPECT_EQ(join(ada, {}, {.password = "guess"}).notices, "That password is wrong.");
  }
  EXPECT_THAT(join(ada, {}, {.password = "secret"}).notices, HasSubstr("Too many wrong passwords"));
  play(5s);
  EXPECT_NE(join(ada, {}, {.password = "secret"})->room(), nullptr);
}

TEST_F(Access, NobodyResumesAnothersSeatWithoutTheTokenAndTheIdentity) {
  Client& ada = host(modes::arena, {"Ada"});
  RawClient& victim = join_raw(ada);
  const pb::Entered entered = victim.last(pb::ServerMessage::kEntered)->entered();
  const std::array<std::pair<std::string, std::string>, 2> attempts = {
      {{std::string(entered.resume_token().size(), '0'), ""}, {entered.resume_token(), "another key"}}};
  for (const auto& attempt : attempts) {
    Client& thief = connect({.identity = attempt.second});
    thief->request([&](pb::ClientMessage& message) {
      message.mutable_enter()->set_code(entered.code());
      message.mutable_enter()->set_resume_token(attempt.first);
    });
    play(1s);
    EXPECT_EQ(thief->room(), nullptr);
    EXPECT_THAT(thief.notices, HasSubstr("no longer held"));
  }
  EXPECT_EQ(victim.goodbye(), "");
}

TEST_F(Access, TheRankedQueuePairsTwoIdentitiesForOneDuel) {
  Client& ada = connect({.name = "Ada", .identity = "key a"});
  Client& twin = connect({.name = "Ada", .identity = "key a"});
  Client& guest = connect({"Guest"});
  Client& bo = connect({.name = "Bo", .identity = "key b"});
  for (Client* client : {&ada, &twin, &guest, &bo}) {
    (*client)->queue_ranked();
    play(100ms);
  }
  EXPECT_THAT(twin.notices, HasSubstr("already in the queue"));
  EXPECT_THAT(guest.notices, HasSubstr("needs an identity"));
  play_until([&] { return ada.playing(); });
  EXPECT_THAT(join(ada, {}).notices, HasSubstr("kept for other players"));
  ada->request([](pb::ClientMessage& message) { message.mutable_stop(); });
  play(1s);
  EXPECT_TRUE(ada.playing());

  bo->leave_room();
  play_until([&] { return ada.has_results(); });
  EXPECT_TRUE(server.storage.played.back().series.rated);
  EXPECT_EQ(server.storage.played.back().seats.at(0).identity, "key a");
  EXPECT_EQ(server.storage.played.back().seats.at(1).identity, "key b");
  EXPECT_EQ(server.storage.played.back().standings[1].place, 2);
}

TEST_F(Access, AnOperatorCanAnnounceMuteAndKick) {
  Client& ada = host(modes::arena, {"Ada"});
  Client& bo = join(ada, {"Bo"});
  EXPECT_EQ(server.execute({.kind = Kind::announce, .text = "Back in five"}).size(), 2U);
  EXPECT_EQ(server.execute({.kind = Kind::mute, .name = "Bo"}).size(), 1U);
  bo->say("hello");
  play(1s);
  ASSERT_EQ(ada->chat().size(), 1U);
  EXPECT_EQ(ada->chat().front().text(), "Back in five");
  EXPECT_THAT(bo.notices, HasSubstr("muted"));

  server.execute({.kind = Kind::kick, .name = "Bo", .text = "Go home."});
  play(1s);
  EXPECT_EQ(bo->close_reason(), "Go home.");
  EXPECT_EQ(ada->room()->members_size(), 1);
}

TEST_F(Access, DrainingLetsAMatchEndButNoneBegin) {
  Client& ada = host(modes::race, {}, {.time_limit_s = 10});
  start();
  server.set_draining(true);
  EXPECT_THAT(host(modes::race, {}).notices, HasSubstr("about to stop"));
  play_until([&] { return ada.has_results(); }, 20s);
  ada->set_ready(true);
  play(2s);
  EXPECT_EQ(ada->matches_seen(), 1);
}

}  // namespace
}  // namespace stackrun::test
