// The server's own bots while it stops.
#include "server/bots/bot_pool.hpp"

#include <gtest/gtest.h>

#include "common/net/pipe.hpp"

namespace stackrun::house_bots {
namespace {

TEST(BotPool, RunsNoMoreBotsOnceTheServerIsStopping) {
  const rooms::Services services{.clock = [] { return net::Time{}; }};
  net::Pipe pipe = net::make_pipe([] {});
  BotPool pool([&] { return std::move(pipe.client); }, services, 1);
  ASSERT_TRUE(pool.add({.skill = 1, .share = services.shares->unlimited()}));
  ASSERT_TRUE(pool.update());

  // The bot leaves as soon as it is run and finds its link closed.
  pipe.server.reset();
  const std::atomic<bool> stopping = true;
  EXPECT_TRUE(pool.update(stopping));
  EXPECT_FALSE(pool.update());
}

}  // namespace
}  // namespace stackrun::house_bots
