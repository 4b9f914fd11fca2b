// Which clients a server lets in, and how it pairs answers with queries.
#include "common/wire/versions.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

class Hellos : public Netcode {
 protected:
  std::string goodbye_to(const pb::Hello& hello) {
    server.services.version = "9.8.7";
    RawClient& raw = connect_raw();
    raw.send([&](pb::ClientMessage& message) { *message.mutable_hello() = hello; });
    play(200ms);
    EXPECT_NE(raw.goodbye().empty(), raw.last(pb::ServerMessage::kWelcome) == nullptr);
    return raw.goodbye();
  }
};

TEST_F(Hellos, OfTheFirstReleaseAreWelcomeFromAThinClientAndAFullOneIsToldWhatToGet) {
  pb::Hello hello;
  hello.set_protocol_version(1);
  hello.set_rules_version(1);
  EXPECT_THAT(goodbye_to(hello), testing::EndsWith("and the client has 1; get Stackrun 9.8.7 to play here."));
  hello.set_state_every_ticks(6);
  EXPECT_EQ(goodbye_to(hello), "");
}

TEST_F(Hellos, MustHaveTheServersRulesInEachOfItsGames) {
  pb::Hello current;
  wire::state_versions(current);
  EXPECT_EQ(goodbye_to(current), "");
  for (const modes::Game game : modes::all_games()) {
    pb::Hello newer = current;
    newer.mutable_game_rules(static_cast<int>(game))->set_version(99);
    EXPECT_THAT(goodbye_to(newer), HasSubstr(std::string(modes::info_of(game).title) + " rules"));
  }
  current.add_game_rules()->set_game("a game that the server lacks");
  EXPECT_EQ(goodbye_to(current), "");
}

using Queries = Netcode;

TEST_F(Queries, GetTheirIdBackWithTheAnswerOrTheRefusal) {
  RawClient& raw = connect_raw();
  raw.greet();
  play(200ms);
  for (const unsigned id : {11, 12, 13, 14, 15}) {
    raw.send([&](pb::ClientMessage& message) { message.mutable_query()->set_id(id); });
  }
  play(200ms);
  std::vector<unsigned> answered;
  for (const pb::ServerMessage& message : raw.received) {
    if (message.has_answer()) answered.push_back(message.answer().id());
  }
  EXPECT_THAT(answered, testing::ElementsAre(11, 12, 13, 14));
  EXPECT_EQ(raw.last(pb::ServerMessage::kRefusal)->query_id(), 15U);
}

}  // namespace
}  // namespace stackrun::test
