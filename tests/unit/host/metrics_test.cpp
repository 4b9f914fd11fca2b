// The metrics that no player can move on purpose.
#include <gmock/gmock.h>

#include "common/net/pipe.hpp"
#include "server/admin/prometheus.hpp"
#include "server/bots/bot_thread.hpp"
#include "tests/support/files/scratch_folder.hpp"

namespace stackrun::host {
namespace {

TEST(Metrics, BotLagRisesWhileFramesAreSlowAndFallsWithTheLastBot) {
  using namespace std::chrono_literals;
  const rooms::Services services{.clock = [] {
    std::this_thread::sleep_for(20ms);  // Longer than a tick.
    return net::Time{};
  }};
  const auto comes_true = [](const auto& condition) {
    for (int poll = 0; poll < 3000 && !condition(); ++poll) std::this_thread::sleep_for(10ms);
    return condition();
  };
  net::Pipe pipe = net::make_pipe([] {});
  house_bots::BotThread bots([&] { return std::move(pipe.client); }, services, 1);
  ASSERT_TRUE(bots.source().add({.skill = 1, .share = services.shares->unlimited()}));
  EXPECT_TRUE(comes_true([&] { return services.metrics->bot_lag_us > 0; }));
  pipe.server.reset();
  EXPECT_TRUE(comes_true([&] { return services.metrics->bot_lag_us == 0; }));
}

TEST(Metrics, OfRoomFaultsAndBotLagReachPrometheus) {
  const ScratchFolder folder;
  Server server({.bind = "127.0.0.1", .port = 0, .data_dir = folder / "data"});
  auto& metrics = const_cast<rooms::Metrics&>(server.metrics());
  metrics.room_faults = 2;
  metrics.bot_lag_us = 250'000;
  EXPECT_THAT(admin::prometheus_text(server),
              testing::AllOf(testing::HasSubstr("\nstackrun_room_faults_total 2\n"),
                             testing::HasSubstr("\nstackrun_bot_lag_seconds 0.25\n")));
}

}  // namespace
}  // namespace stackrun::host
