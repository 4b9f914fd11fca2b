// The real server, on a data folder that a release wrote, answers as that release did. Only what players and
// operators see is compared, so the database's tables are free to change.
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>
#include <nlohmann/json.hpp>

#include "tests/released/copy/released_copy.hpp"
#include "tests/support/server/server_test.hpp"
#include "tools/sim/clients/replay_summary.hpp"

namespace stackrun {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

template <class Parsed>
Parsed from_json(const json& value) {
  Parsed message;
  const auto status = google::protobuf::util::JsonStringToMessage(value.dump(), &message);
  if (!status.ok()) throw std::runtime_error(std::string(status.message()));
  return message;
}

std::uint64_t id_of(const json& text) { return std::stoull(text.get<std::string>()); }

/// The parameter is how many times the server has opened the folder before: the first time may migrate it.
class ReleasedData : public ServerTest, public testing::WithParamInterface<int> {
 protected:
  ReleasedData() {
    data_dir = released / "data";
    for (int earlier = 0; earlier < GetParam(); ++earlier) {
      start();
      EXPECT_EQ(stop(), 0);
    }
    start();
  }

  TestClient& sign_in_as(const std::string& player) {
    const std::string key = released / ("identities/" + player + ".pem");
    return sign_in({.name = recorded.at("players").at(player).at("asks_for").get<std::string>(),
                    .identity = net::Credentials::load(key, key)});
  }

  /// Clears the fields that the release did not have, and those that may change: a label, whether a
  /// leaderboard is retired, and a deviation, which grows with time.
  void keep_stable_fields(Message& message) const {
    const auto& reflection = *message.GetReflection();
    std::vector<const FieldDescriptor*> fields;
    reflection.ListFields(message, &fields);
    for (const FieldDescriptor* field : fields) {
      const std::string name(field->name());
      const std::string declaration = " " + name + " = " + std::to_string(field->number()) + ";";
      if (released_proto.find(declaration) == std::string::npos || name == "variant" || name == "retired" ||
          name == "deviation") {
        reflection.ClearField(&message, field);
      } else if (field->message_type() != nullptr && field->is_repeated()) {
        for (int index = 0; index < reflection.FieldSize(message, field); ++index) {
          keep_stable_fields(*reflection.MutableRepeatedMessage(&message, field, index));
        }
      } else if (field->message_type() != nullptr) {
        keep_stable_fields(*reflection.MutableMessage(&message, field));
      }
    }
  }

  template <class Answer>
  std::string stable_text(Answer answer) const {
    // Retired leaderboards are listed last, so retiring one changes the order.
    if constexpr (requires { answer.boards(); }) {
      std::sort(answer.mutable_boards()->begin(), answer.mutable_boards()->end(),
                [](const auto& a, const auto& b) { return a.id() < b.id(); });
    } else if constexpr (requires { answer.bests(); }) {
      std::sort(answer.mutable_bests()->begin(), answer.mutable_bests()->end(),
                [](const auto& a, const auto& b) { return a.board().id() < b.board().id(); });
    }
    keep_stable_fields(answer);
    std::string text;
    EXPECT_TRUE(google::protobuf::TextFormat::PrintToString(answer, &text));
    return text;
  }

  template <class Answer>
  void expect_as_recorded(const Answer& answer, const json& expected) const {
    ASSERT_NE(stable_text(answer), "");
    EXPECT_EQ(stable_text(answer), stable_text(from_json<Answer>(expected)));
  }

  std::string download(TestClient& client, std::uint64_t id) {
    std::string bytes;
    while (true) {
      const pb::Answer answer = ask(client, [&](pb::Query& query) {
        query.mutable_replay_part()->set_id(id);
        query.mutable_replay_part()->set_offset(bytes.size());
      });
      bytes += answer.replay_part().data();
      if (answer.replay_part().data().empty() || bytes.size() >= answer.replay_part().total_size())
        return bytes;
    }
  }

  const ReleasedCopy released;
  const json recorded = json::parse(released.read("data.json"));
  const std::string released_proto = released.read("proto/records.proto");
};

INSTANTIATE_TEST_SUITE_P(EarlierStarts, ReleasedData, testing::Values(0, 1));

TEST_P(ReleasedData, TheServerKeepsItsFingerprintAndItsOwnLevel) {
  TestClient& client = sign_in();
  EXPECT_EQ(client.channel.link().identity(), recorded.at("server_fingerprint").get<std::string>());
  client.send([](pb::ClientMessage& message) {
    pb::Configure& game = *message.mutable_enter()->mutable_create()->mutable_game();
    game.set_mode("race");
    game.mutable_rules()->set_level("garden");
  });
  wait_until([&] { return !client.room.empty() || !client.notices.empty(); });
  EXPECT_NE(client.room, "") << client.notices;
}

TEST_P(ReleasedData, EveryProfileKeepsItsNameRatingRecordsAndHistory) {
  ASSERT_EQ(admin({"unban", "Mallory"}).exit_code, 0);
  ASSERT_EQ(recorded.at("players").size(), 12U);
  for (const auto& [player, expected] : recorded.at("players").items()) {
    SCOPED_TRACE(player);
    const auto name = expected.at("welcomed_as").get<std::string>();
    EXPECT_NE(sign_in({.name = name}).name, name) << "A guest took the name.";

    TestClient& client = sign_in_as(player);
    EXPECT_EQ(client.name, name);
    expect_as_recorded(ask(client, [](pb::Query& query) { query.mutable_profile(); }).profile(),
                       expected.at("profile"));

    const pb::Answer own = ask(client, [](pb::Query& query) { query.mutable_replay_list()->set_own(true); });
    json ids = json::array();
    for (const auto& replay : own.replay_list().replays()) ids.push_back(std::to_string(replay.id()));
    EXPECT_EQ(ids, expected.at("own_replay_ids"));
  }
}

TEST_P(ReleasedData, TheRatingsAreKept) {
  const pb::Answer answer = ask(sign_in(), [](pb::Query& query) { query.mutable_ratings(); });
  expect_as_recorded(answer.ratings(), recorded.at("ratings"));
  for (int row = 0; row < answer.ratings().rows_size(); ++row) {
    const auto then = recorded.at("ratings").at("rows").at(row).at("deviation").get<unsigned>();
    EXPECT_THAT(answer.ratings().rows(row).deviation(), AllOf(testing::Ge(then), testing::Le(350U)));
  }
}

TEST_P(ReleasedData, EveryLeaderboardIsReadableByItsIdAndOnlyThoseOfRacesAreRetired) {
  TestClient& client = sign_in();
  const pb::Answer list = ask(client, [](pb::Query& query) { query.mutable_board_list(); });
  expect_as_recorded(list.board_list(), recorded.at("board_list"));
  for (const pb::Board& listed : list.board_list().boards()) {
    EXPECT_EQ(listed.retired(), listed.mode() == "race") << listed.id();
  }

  for (const json& expected : recorded.at("leaderboards")) {
    const pb::Answer answer = ask(client, [&](pb::Query& query) {
      query.mutable_leaderboard()->set_board_id(id_of(expected.at("board").at("id")));
    });
    expect_as_recorded(answer.leaderboard(), expected);
  }
}

TEST_P(ReleasedData, SprintAndUltraLeaderboardsAreFoundByTheirModeAndRules) {
  TestClient& client = sign_in();
  int found = 0;
  for (const json& expected : recorded.at("leaderboards")) {
    const auto board = from_json<pb::Board>(expected.at("board"));
    if (board.mode() == "race") continue;
    const pb::Answer answer = ask(client, [&](pb::Query& query) {
      query.mutable_leaderboard()->set_mode(board.mode());
      pb::Rules::Value& attack = *query.mutable_leaderboard()->mutable_rules()->add_values();
      attack.set_name("attack");
      attack.set_value(board.variant() == "Rule set: multiplier" ? 1 : 0);
    });
    expect_as_recorded(answer.leaderboard(), expected);
    EXPECT_FALSE(answer.leaderboard().board().retired());
    ++found;
  }
  EXPECT_EQ(found, 3);
}

TEST_P(ReleasedData, EveryStoredReplayIsServedAndPlaysToItsHash) {
  TestClient& client = sign_in();
  expect_as_recorded(ask(client, [](pb::Query& query) { query.mutable_replay_list(); }).replay_list(),
                     recorded.at("replay_list"));
  ASSERT_EQ(recorded.at("replays").size(), 19U);
  for (const json& expected : recorded.at("replays")) {
    SCOPED_TRACE(expected.dump());
    const std::string bytes = download(client, id_of(expected.at("id")));
    EXPECT_EQ(bytes.size(), expected.at("bytes").get<std::size_t>());
    sim::ReplaySummary summary;
    for (const wire::Replay& replay : wire::read_replays(bytes)) summary.add(replay);
    EXPECT_EQ(summary.hash_text(), expected.at("hash").get<std::string>());
    EXPECT_EQ(summary.matches_finished > 0, expected.at("finished").get<bool>());
  }
}

TEST_P(ReleasedData, BansAndMutesAreListedAndEnforced) {
  const std::string listed = admin({"bans"}).output;
  EXPECT_EQ(std::ranges::count(listed, '\n'), std::ssize(recorded.at("sanctions"))) << listed;
  for (const json& sanction : recorded.at("sanctions")) {
    const auto field = [&](const char* name) { return sanction.at(name).get<std::string>(); };
    EXPECT_THAT(listed, testing::ContainsRegex(field("penalty") + " +" + field("subject") +
                                               " +until lifted +" + field("name") + " +" + field("reason")));
  }

  EXPECT_THAT(sign_in_as("banned").close_reason, AllOf(HasSubstr("banned"), HasSubstr("Spoiling games")));

  TestClient& muted = sign_in_as("muted");
  share_room(muted, sign_in_as("ada"));
  muted.notices.clear();
  muted.send([](pb::ClientMessage& message) { message.set_chat("Hello"); });
  wait_until([&] { return !muted.notices.empty(); });
  EXPECT_THAT(muted.notices, HasSubstr("muted"));

  // A PROXY header makes a connection on loopback count as the banned address.
  start({"--tls=off", "--proxy-from=127.0.0.1"});
  std::unique_ptr<net::Link> link = dial(port);
  link->write("PROXY TCP4 192.0.2.7 127.0.0.1 1 2\r\n");
  const TestClient& proxied = clients.emplace_back(std::move(link), ClientOptions{});
  wait_until([&] { return proxied.welcomed || proxied.ended(); });
  EXPECT_THAT(proxied.close_reason, HasSubstr("Flooding"));
}

}  // namespace
}  // namespace stackrun
