// What one address may take, and what large levels and many levels cost.
#include <sstream>

#include <spdlog/sinks/ostream_sink.h>
#include <spdlog/spdlog.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "common/bots/platformer_route_cache.hpp"
#include "common/modes/platformer_match.hpp"
#include "common/tetris/world.hpp"
#include "tests/support/platformer/drawn_level.hpp"
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

const std::string club = "192.0.2.1";
const std::string elsewhere = "192.0.2.2";

platformer::Level short_course() {
  return platformer::draw_level({"............", ".S........F.", "############"});
}

/// No two neighbouring tiles of its sky are alike, so it takes two bytes a tile.
platformer::Level large_course(int rows) {
  platformer::Drawing drawing(rows, std::string(1000, '.'));
  for (std::string& row : drawing) {
    for (std::size_t column = 0; column < row.size(); column += 2) row[column] = '-';
  }
  drawing.insert(drawing.end(),
                 {std::string(1000, '.'), ".S........F" + std::string(989, '.'), std::string(1000, '#')});
  return platformer::draw_level(drawing);
}

platformer::Level course_of_512_parts() {
  platformer::Level level = large_course(0);
  for (int part = 0; part < 256; ++part) {
    level.objects.push_back(platformer::platform({200 + 24 * part, 0, 16, 4}, {8, 0}, 30));
    level.objects.push_back({platformer::ObjectKind::walker, {200 + 24 * part, 8, 8, 8}});
  }
  return level;
}

struct EndlessReplay final : rooms::NullStorage {
  std::future<pb::Answer> answer(const pb::Query& /*query*/, const std::string& /*identity*/,
                                 rooms::SharePtr /*payer*/) override {
    pb::Answer answer;
    answer.mutable_replay_part()->mutable_data()->resize(60'000);
    return rooms::ready_future(answer);
  }
};

class Shares : public Netcode {
 protected:
  void add_bots(Client& owner, int count, int skill = 1) {
    owner->request([&](pb::ClientMessage& message) {
      message.mutable_add_bots()->set_count(count);
      message.mutable_add_bots()->set_skill(skill);
    });
    play(1s);
  }

  void exhaust_cpu(const std::string& address) {
    server.services.shares->of(address, server.now())->charge_cpu(server.now(), 430ms);
  }
  std::int64_t bytes_sent() const { return server.services.metrics->bytes_sent; }

  RawClient& connect_from_club(unsigned state_every_ticks = 0) {
    RawClient& raw = raw_clients.emplace_back(RawClient{.line = {.address = club}});
    raw.channel.emplace(server.dialer(raw.line)(), wire::max_server_frame_bytes);
    raw.greet(state_every_ticks);
    return raw;
  }

  /// The share is 1.5 MB a second, and an address may owe 6 seconds of that.
  void expect_raw_clients_to_draw_their_share_in_ten_seconds(const std::function<void(RawClient&)>& ask) {
    for (int tenth = 0; tenth < 100; ++tenth) {
      play(100ms);
      for (RawClient& raw : raw_clients) {
        ask(raw);
        std::erase_if(raw.received, std::not_fn(std::mem_fn(&pb::ServerMessage::has_welcome)));
      }
    }
    std::uint64_t bytes = 0;
    for (RawClient& raw : raw_clients) {
      bytes += raw.channel->bytes_received();
      EXPECT_EQ(raw.channel->link().failure(), "");
    }
    EXPECT_GT(bytes, 10'000'000U);
    EXPECT_LT(bytes, 25'000'000U);
  }

  EndlessReplay replays;
};

TEST_F(Shares, AHundredPlayersBehindOneAddressFillARoyaleAndLoseNothing) {
  Client& first = host(modes::royale, {.skill = 0, .address = club});
  for (int player = 1; player < 100; ++player) join(first, {.skill = 0, .address = club});
  start();
  play(5s);
  EXPECT_EQ(first->match()->confirmed().setup.seats.size(), 100U);
  for (Client& client : clients) EXPECT_EQ(client->stats().silences + client->stats().own_corrections, 0);
  const rooms::SharePtr share = server.services.shares->of(club, server.now());
  EXPECT_EQ(std::pair(share->cpu(server.now()), share->bytes(server.now())),
            std::pair(rooms::Usage::low, rooms::Usage::low));
}

TEST_F(Shares, RoomsThatWereHungUpOnCountAndAreListedUntilTheyClose) {
  for (int room = 0; room < rooms::ShareLimits::usual_places; ++room) {
    Client& client = host(modes::marathon, {.address = club});
    client.asleep = true;
    client.line.connection->cut();
  }
  EXPECT_THAT(host(modes::marathon, {.address = club}).notices, HasSubstr("all the 128 places"));
  EXPECT_NE(host(modes::marathon, {.address = elsewhere})->room(), nullptr);
  EXPECT_EQ(std::ranges::count(server.execute({.address = club}), false, &rooms::OnlinePlayer::connected),
            128);
  play(31s);
  EXPECT_NE(host(modes::marathon, {.address = club})->room(), nullptr);
}

TEST_F(Shares, TheLogNamesAnAddressThatHasTakenAllItsPlaces) {
  for (int room = 0; room < rooms::ShareLimits::usual_places; ++room)
    host(modes::marathon, {.address = club});
  std::ostringstream log;
  const auto usual_logger = spdlog::default_logger();
  spdlog::set_default_logger(
      std::make_shared<spdlog::logger>("test", std::make_shared<spdlog::sinks::ostream_sink_st>(log)));
  host(modes::marathon, {.address = club});
  spdlog::set_default_logger(usual_logger);
  EXPECT_THAT(log.str(), HasSubstr(club + " has reached its share of places"));
}

TEST_F(Shares, OneAddressGetsAQuarterOfTheBotsAndTwoAtTheTopSkill) {
  Client& greedy = host(modes::royale, {.address = club});
  add_bots(greedy, 99, 5);
  EXPECT_THAT(greedy.notices, HasSubstr("all the 32 bots"));
  EXPECT_EQ(greedy->room()->members_size(), 33);
  EXPECT_EQ(std::ranges::count_if(greedy->room()->members(),
                                  [](const pb::Member& each) { return each.name().starts_with("Summit"); }),
            2);
  Client& other = host(modes::versus, {.address = elsewhere});
  add_bots(other, 7);
  EXPECT_EQ(other->room()->members_size(), 8);
}

TEST_F(Shares, AnAddressOverItsCpuTimeIsSlowedAndRefusedWhileOthersPlayOn) {
  Client& greedy = host(modes::versus, {.address = club});
  Client& other = host(modes::versus, {.address = elsewhere});
  add_bots(greedy, 1, 3);
  add_bots(other, 1, 3);
  start();
  exhaust_cpu(club);
  greedy->request([](pb::ClientMessage& message) { message.mutable_restart(); });
  play(4s);
  EXPECT_THAT(greedy.notices, HasSubstr("all of its share"));
  EXPECT_EQ(greedy.confirmed(1).as<tetris::World>().stats.pieces, 0);
  EXPECT_GT(other.confirmed(1).as<tetris::World>().stats.pieces, 2);
  EXPECT_EQ(greedy->stats().silences, 0);
  play(15s);
  EXPECT_GT(greedy.confirmed(1).as<tetris::World>().stats.pieces, 2);
}

TEST_F(Shares, AnAddressThatStaysFarOverItsShareLosesItsBotsAndItsCostlyMatches) {
  Client& greedy = host(modes::playground, {.address = club});
  Client& mixed = host(modes::playground, {.address = club});
  join(mixed, {.address = elsewhere});
  add_bots(greedy, 1);
  start();
  // Whatever is timed now seems to take 20 µs.
  server.services.clock = [this, ahead = net::Time{}, at = net::Time{}]() mutable {
    ahead = std::exchange(at, server.now()) == server.now() ? ahead + 20us : 0us;
    return at + ahead;
  };
  server.services.shares->of(club, server.now())->charge_cpu(server.now(), 2s);
  play(12s);
  EXPECT_FALSE(greedy->room()->playing());
  EXPECT_EQ(greedy->room()->members_size(), 1);
  EXPECT_THAT(greedy->chat(),
              testing::Contains(testing::Property(&pb::Chat::text, HasSubstr("was stopped"))));
  EXPECT_TRUE(mixed.playing());
}

TEST_F(Shares, AnAddressDrawsNoMoreThanItsBytesAndStaysConnected) {
  use_levels({large_course(500)});
  Client& owner = host(modes::race, {.address = club});
  for (int reader = 0; reader < 4; ++reader) {
    Client& client = join(owner, {.address = club}, {.seats = {}});
    client.line.connection->set_capacity(sim::VirtualConnection::server, 1 << 24);
  }
  for (int second = 0; second < 20; ++second) {
    for (Client& client : clients)
      client->request([](pb::ClientMessage& message) { message.set_level_request("drawn"); });
    play(1s);
  }
  EXPECT_GT(bytes_sent(), 25'000'000);
  EXPECT_LT(bytes_sent(), 36'000'000);
  for (Client& client : clients) EXPECT_EQ(client->status(), Session::Status::online);
}

TEST_F(Shares, ThinClientsDrawNoMoreThanTheirShareOfBytes) {
  use_levels({course_of_512_parts()});
  Client& ada = host(modes::race, {});
  start();
  for (int reader = 0; reader < 32; ++reader) {
    connect_from_club(1).send(
        [&](pb::ClientMessage& message) { message.mutable_enter()->set_code(ada->room()->code()); });
  }
  expect_raw_clients_to_draw_their_share_in_ten_seconds([](RawClient& /*raw*/) {});
}

TEST_F(Shares, ReplaysDrawNoMoreThanTheirShareOfBytes) {
  server.storage.real = &replays;
  for (int reader = 0; reader < 16; ++reader) connect_from_club();
  expect_raw_clients_to_draw_their_share_in_ten_seconds([](RawClient& raw) {
    raw.send([](pb::ClientMessage& message) { message.mutable_query()->mutable_replay_part(); });
  });
}

TEST_F(Shares, ARequestedLevelIsSentFromTheBytesThatWereEncodedAtItsLoading) {
  use_levels({large_course(500)});
  RawClient& raw = join_raw(host(modes::race, {}));
  const wire::SharedBytes& bytes = server.services.levels()->levels("race").front()->bytes;
  const long users = bytes.use_count();
  raw.reads = false;
  raw.send([](pb::ClientMessage& message) { message.set_level_request("drawn"); });
  play(50ms);
  EXPECT_EQ(bytes.use_count(), users + 1);
}

#ifdef __GLIBC__
TEST_F(Shares, RaceBotsOnALargeLevelTakeTheMemoryOfOneSearch) {
  const auto allocated = [] {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };
  use_levels({large_course(500)});
  Client& ada = host(modes::race, {});
  add_bots(ada, 32, 3);
  const std::size_t before = allocated();
  std::size_t most = before;
  ada->set_ready(true);
  for (int tick = 0; tick < 5 * ticks_per_second; ++tick) {
    play_tick();
    most = std::max(most, allocated());
  }
  ASSERT_TRUE(ada.playing());
  EXPECT_LT(most - before, 30'000'000U);
}
#endif

TEST_F(Shares, ALevelIsSentOnceHoweverOftenItIsPlayedAndNeverToTheServersBots) {
  use_levels({large_course(100)});
  Client& ada = host(modes::race, {});
  add_bots(ada, 3);
  start();
  for (int again = 0; again < 5; ++again) {
    ada->request([](pb::ClientMessage& message) { message.mutable_restart(); });
    play(1s);
  }
  EXPECT_EQ(ada->matches_seen(), 6);
  EXPECT_EQ(ada->room()->members_size(), 4);
  EXPECT_EQ(ada->match()->confirmed().setup.level->height, 103);
  EXPECT_LT(bytes_sent(), 250'000);
  EXPECT_LT(server.storage.played.back().replay.bytes.size(), 2000U);
}

TEST_F(Shares, ThousandsOfLevelsAreListedAFewAtATime) {
  std::vector levels(5000, short_course());
  for (std::size_t index = 0; index < levels.size(); ++index) levels[index].name = std::to_string(index);
  use_levels(levels);
  Client& ada = host(modes::race, {}, {.level = "4999"});
  EXPECT_EQ(ada->room()->level_count(), 5000U);
  ASSERT_EQ(ada->room()->levels_size(), 25);
  EXPECT_EQ(ada->room()->levels(12).name(), "4999");
  EXPECT_EQ(ada->room()->levels(13).name(), "0");

  RawClient& raw = join_raw(ada);
  raw.send([](pb::ClientMessage& message) { message.set_list_levels(4900); });
  play(100ms);
  EXPECT_EQ(raw.last(pb::ServerMessage::kLevelList)->level_list().levels_size(), 100);
}

TEST_F(Shares, AThinSpectatorFollowsAHugeRace) {
  use_levels({course_of_512_parts()});
  Client& ada = host(modes::race, {});
  add_bots(ada, 126);
  RawClient& thin = join_raw(ada, 1);
  start();
  play(2s);
  EXPECT_EQ(thin.channel->link().failure(), "");
  EXPECT_EQ(thin.last(pb::ServerMessage::kState)->state().worlds_size(), 128);
}

TEST_F(Shares, OneAddressRaisesTheCountOfDesyncsOnceAnHour) {
  Client& ada = host(modes::marathon, {.address = club});
  for (int claim = 0; claim < 10; ++claim)
    ada->request([](pb::ClientMessage& message) { message.set_keyframe_request(0); });
  play(1s);
  EXPECT_EQ(server.services.metrics->desyncs, 1);
}

TEST(RouteCache, PlansARouteOnceForAllWhoAskAndGivesUpOnASealedFinish) {
  bots::RouteCache routes;
  const auto compile = [](const platformer::Level& level) {
    return platformer::compile_level(std::make_shared<platformer::Level>(level), modes::race_config);
  };
  const auto open = compile(short_course());
  const auto sealed = compile(platformer::draw_level({"#########", "#...#...#", "#.S.#.F.#", "#########"}));
  const auto first = routes.plan_for(open, 3, 1);
  const auto hopeless = routes.plan_for(sealed, 3, 1);
  EXPECT_EQ(routes.plan_for(open, 3, 2), first);
  while (routes.advance()) {
  }
  EXPECT_THAT(first->moves, testing::Not(testing::IsEmpty()));
  EXPECT_TRUE(hopeless->done);
  EXPECT_THAT(hopeless->moves, testing::IsEmpty());
}

}  // namespace
}  // namespace stackrun::test
