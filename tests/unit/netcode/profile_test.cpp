// Renaming while connected, and pairing devices with one-time codes, against a real store.
#include <boost/algorithm/string.hpp>

#include "server/store/store.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

class Profiles : public Netcode {
 protected:
  Profiles() { server.storage.real = &store; }
  ~Profiles() override { server.storage.real = nullptr; }

  pb::Answer ask(Client& client, const std::function<void(pb::Query&)>& fill) {
    client->request([&](pb::ClientMessage& message) {
      message.mutable_query()->set_id(1);
      fill(*message.mutable_query());
    });
    std::deque<pb::Answer> answers;
    play_until([&] { return !(answers = client->take_answers()).empty(); });
    play(100ms);
    return answers.front();
  }

  pb::Answer offer(Client& client) {
    return ask(client, [](pb::Query& query) { query.mutable_pairing_code(); });
  }
  std::string code_of(Client& client) { return offer(client).pairing_code().code(); }

  pb::Answer pair(Client& client, const std::string& code, bool confirmed = true) {
    return ask(client, [&](pb::Query& query) {
      query.mutable_pair()->set_code(code);
      query.mutable_pair()->set_confirmed(confirmed);
    });
  }

  /// Gives the name that the client then has.
  std::string rename(Client& client, const std::string& name) {
    client->rename(name);
    play(200ms);
    return client->welcome().name();
  }

  Client& person(const std::string& name) { return connect({.name = name, .identity = "key " + name}); }

  store::Store store{{}, {.in_memory = true}};
};

TEST_F(Profiles, ARenameFollowsTheRulesOfSigningIn) {
  person("Ada");
  Client& bo = person("Bo");
  EXPECT_EQ(rename(bo, "ADA"), "ADA#2");
  EXPECT_EQ(rename(bo, "Admin"), "Admin#2");
  EXPECT_EQ(rename(bo, " Cy#1\n"), "Cy");
  EXPECT_EQ(connect({.name = "Bo", .identity = "another key"})->welcome().name(), "Bo");
  EXPECT_THAT(rename(connect({"Guest"}), "Cy"), testing::StartsWith("Cy#0"));
}

TEST_F(Profiles, ARenameIsToldToTheRoomAndLastsIntoTheMatchAndAResume) {
  Client& ada = host(modes::versus, {.name = "Ada", .identity = "ada"});
  Client& bo = join(ada, {.name = "Player", .identity = "bo"});
  rename(bo, "Bo");
  EXPECT_EQ(ada->room()->members(1).name(), "Bo");
  EXPECT_EQ(ada->chat().back().text(), "Player is now called Bo.");
  start();
  EXPECT_EQ(ada->match()->confirmed().setup.seats[1].name, "Bo");
  EXPECT_EQ(rename(bo, "Cy"), "Bo");
  EXPECT_THAT(bo.notices, HasSubstr("after this match"));

  bo.line.connection->cut();
  play(3s);
  EXPECT_TRUE(ada->room()->members(1).connected());
  EXPECT_EQ(bo->welcome().name(), "Bo");
}

TEST_F(Profiles, RenamesAreLimitedInRate) {
  Client& ada = person("Ada");
  for (int number = 1; number <= 7; ++number) rename(ada, "Ada " + std::to_string(number));
  EXPECT_EQ(ada->welcome().name(), "Ada 6");
  EXPECT_THAT(ada.notices, HasSubstr("too quickly"));
}

TEST_F(Profiles, TheMutedCanNeitherRenameNorPair) {
  const std::string code = code_of(person("Ada"));
  Client& bo = person("Bo");
  server.execute({.kind = rooms::AdminAction::Kind::mute, .identity = "key Bo"});
  EXPECT_EQ(rename(bo, "Cy"), "Bo");
  for (const std::string& refusal : {bo.notices, offer(bo).failure(), pair(bo, code).failure()})
    EXPECT_THAT(refusal, HasSubstr("muted"));
}

TEST_F(Profiles, ADevicePairedInARoomKeepsItsSeatAndPlaysAsTheProfile) {
  Client& cy = host(modes::versus, {.name = "Cy", .identity = "cy"});
  Client& phone = join(cy, {.name = "Player", .identity = "phone"});
  const std::string code = code_of(person("Ada"));
  EXPECT_EQ(pair(phone, code, false).pairing().name(), "Ada");
  EXPECT_EQ(phone->welcome().name(), "Player");
  EXPECT_TRUE(pair(phone, " " + boost::to_lower_copy(boost::replace_first_copy(code, "-", "")) + " ")
                  .pairing()
                  .done());
  EXPECT_EQ(phone->me()->name(), "Ada");

  start();
  phone.line.connection->cut();
  play(3s);
  lose(cy);
  EXPECT_EQ(phone->welcome().name(), "Ada");
  EXPECT_EQ(store.profile_of("key Ada")->history_size(), 1);
}

TEST_F(Profiles, ACodeWorksOnceForMinutesAndOnlyWhileItIsTheLatestOfAnOpenConnection) {
  Client& ada = person("Ada");
  Client& bo = person("Bo");
  const auto expect_void = [&](const std::string& code) {
    EXPECT_THAT(pair(bo, code).failure(), HasSubstr("wrong, used or too old"));
  };
  const std::string replaced = code_of(ada);
  const std::string used = code_of(ada);
  expect_void(replaced);
  EXPECT_TRUE(pair(person("Phone"), used).pairing().done());
  expect_void(used);
  const std::string seen = code_of(ada);
  ask(ada, [](pb::Query& query) { query.mutable_remove_other_devices(); });
  expect_void(seen);
  const std::string expired = code_of(ada);
  play(rooms::PairingCodes::lifetime);
  expect_void(expired);
  const std::string abandoned = code_of(ada);
  ada.line.connection->cut();
  play(1s);
  expect_void(abandoned);
}

TEST_F(Profiles, GuessingIsThrottledByAddressOverAllItsConnections) {
  const std::string code = code_of(person("Ada"));
  for (int guess = 0; guess < 17; ++guess) pair(person("Bo"), "BBB-BBB-BBB");
  EXPECT_THAT(pair(person("Bo"), code).failure(), HasSubstr("Too many wrong codes"));
  EXPECT_TRUE(pair(connect({.identity = "phone", .address = "192.0.2.9"}), code).pairing().done());
}

TEST_F(Profiles, GuestsCannotPair) {
  Client& guest = connect({"Guest"});
  EXPECT_THAT(offer(guest).failure(), HasSubstr("no profile"));
  EXPECT_THAT(pair(guest, code_of(person("Ada"))).failure(), HasSubstr("no profile"));
}

TEST_F(Profiles, PairedDevicesShareTheQueueKicksAndHeldSeats) {
  Client& ada = person("Ada");
  Client& phone = person("Phone");
  pair(phone, code_of(ada));
  ada->queue_ranked();
  play(100ms);
  phone->queue_ranked();
  play(100ms);
  EXPECT_THAT(phone.notices, HasSubstr("already in the queue"));

  Client& cy = host(modes::versus, {.identity = "cy"});
  Client& lost = join(cy, {.identity = "key Ada"});
  lost.asleep = true;
  lost.line.connection->cut();
  play(1s);
  EXPECT_EQ(person("Phone")->welcome().held_seat().code(), cy->room()->code());

  Client& tablet = join(cy, {.identity = "tablet"});
  cy->request([&](pb::ClientMessage& message) { message.set_kick(lost->me()->id()); });
  EXPECT_THAT(join(cy, {.identity = "key Phone"}).notices, HasSubstr("removed you"));
  pair(tablet, code_of(phone));
  EXPECT_THAT(tablet.notices, HasSubstr("removed you"));
}

TEST_F(Profiles, NoWindowCanCarryARatingOffInTheMiddleOfADuel) {
  Client& ada = person("Ada");
  ada->queue_ranked();
  person("Bo")->queue_ranked();
  play_until([&] { return ada.playing(); });
  EXPECT_THAT(pair(person("Ada"), code_of(person("Fresh"))).failure(), HasSubstr("not decided yet"));
}

TEST_F(Profiles, ConnectionsEndWhenTheirKeyIsPairedElsewhereOrRemoved) {
  Client& ada = host(modes::versus, {.name = "Ada", .identity = "ada"});
  Client& phone = person("Phone");
  Client& second_tab = person("Phone");
  pair(phone, code_of(ada));
  play(1s);
  EXPECT_THAT(second_tab->close_reason(), HasSubstr("second window"));
  EXPECT_EQ(ada->status(), Session::Status::online);

  ask(phone, [](pb::Query& query) { query.mutable_remove_other_devices(); });
  play(1s);
  EXPECT_THAT(ada->close_reason(), HasSubstr("removed from its profile"));
  EXPECT_EQ(phone->status(), Session::Status::online);
}

TEST_F(Profiles, ANewConnectionTakesTheSeatOfASilentOneButNotOfALiveOne) {
  Client& ada = host(modes::royale, {.name = "Ada", .identity = "ada"});
  Client& before_reload = join(ada, {.name = "Bo", .identity = "bo"});
  before_reload.asleep = true;
  play(3100ms);
  EXPECT_EQ(join(ada, {.name = "Bo", .identity = "bo"})->me()->id(), before_reload->me()->id());
  EXPECT_EQ(join(ada, {.name = "Bo", .identity = "bo"})->room()->members_size(), 3);
}

}  // namespace
}  // namespace stackrun::test
