// Faults that the soak test's evenings have found.
#include "tests/unit/netcode/harness.hpp"

namespace stackrun::test {
namespace {

using AnEvening = Netcode;

TEST_F(AnEvening, AKickTakesEveryPlaceOfThatIdentity) {
  Client& ada = host(modes::versus, {.identity = "ada"});
  Client& lost = join(ada, {.name = "Bo", .identity = "bo"});
  Client& watching = join(ada, {.name = "Bo", .identity = "bo"}, {.seats = {}});
  lost.line.connection->cut();
  lost.session.reset();
  play(200ms);
  ASSERT_EQ(ada->room()->members_size(), 3);

  ada->request([&](pb::ClientMessage& message) { message.set_kick(watching->me()->id()); });
  play(200ms);
  EXPECT_EQ(ada->room()->members_size(), 1);
  EXPECT_THAT(join(ada, {.name = "Bo", .identity = "bo"}).notices, HasSubstr("removed you"));
}

TEST_F(AnEvening, AHostWhoKicksTheirOwnSecondConnectionStays) {
  Client& ada = host(modes::versus, {.identity = "ada"});
  Client& second = join(ada, {.identity = "ada"});
  ada->request([&](pb::ClientMessage& message) { message.set_kick(second->me()->id()); });
  play(200ms);
  EXPECT_EQ(second->room(), nullptr);
  ASSERT_NE(ada->room(), nullptr);
  EXPECT_EQ(ada->room()->members_size(), 1);
}

}  // namespace
}  // namespace stackrun::test
