// The operator's commands on what is kept of a player, in a data folder that has some history.
#include "tests/released/copy/released_copy.hpp"
#include "tests/support/server/server_test.hpp"

namespace stackrun {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Profiles : public ServerTest {
 protected:
  Profiles() {
    data_dir = released / "data";
    start();
  }

  TestClient& sign_in_ada() {
    const std::string key = released / "identities/ada.pem";
    return sign_in({.name = "Ada", .identity = net::Credentials::load(key, key)});
  }

  const ReleasedCopy released;
};

TEST_F(Profiles, RecordsAndRatingsAreListedAndRemovedOneByOne) {
  EXPECT_THAT(admin({"records", "ada"}).output,
              AllOf(HasSubstr("2 won, 1 lost"), testing::ContainsRegex("leaderboard 5 .* 14.75 s  race")));
  EXPECT_NE(admin({"remove-record", "Ada"}).exit_code, 0);
  EXPECT_NE(admin({"remove-record", "Ada", "--leaderboard", "0"}).exit_code, 0);
  EXPECT_NE(admin({"remove-record", "Ada", "--leaderboard", "5", "--all"}).exit_code, 0);
  EXPECT_THAT(admin({"remove-record", "Ada", "--leaderboard", "2"}).output, HasSubstr("no such record"));
  EXPECT_THAT(admin({"remove-record", "Ada", "--leaderboard", "5"}).output,
              HasSubstr("Removed 1 record of Ada"));
  EXPECT_EQ(admin({"remove-rating", "Ada"}).exit_code, 0);
  EXPECT_THAT(admin({"records", "Ada"}).output, HasSubstr("no rating\nno records\n"));

  const std::string key = released / "identities/wide-capital.pem";
  EXPECT_THAT(admin({"remove-record", net::Credentials::load(key, key).fingerprint(), "--all"}).output,
              HasSubstr("Removed 2 records"));
}

TEST_F(Profiles, ANameThatFitsTwoProfilesIsRefused) {
  EXPECT_THAT(admin({"erase", "STRASSE"}).output,
              AllOf(HasSubstr("several"), HasSubstr("Stra\u00DFe"), Not(HasSubstr("Erased"))));
}

TEST_F(Profiles, RemovingANameDisconnectsItsOwnerWhoCannotHaveItAgain) {
  const TestClient& ada = sign_in_ada();
  EXPECT_THAT(admin({"remove-name", "Ada"}).output, HasSubstr("who is now "));
  wait_until([&] { return ada.ended(); });
  EXPECT_THAT(ada.close_reason, HasSubstr("removed your name"));
  EXPECT_THAT(sign_in_ada().name, AllOf(HasSubstr("#"), Not(HasSubstr("Ada"))));
}

TEST_F(Profiles, ErasingDisconnectsThePlayerAndLeavesNoProfile) {
  const TestClient& ada = sign_in_ada();
  EXPECT_EQ(admin({"erase", "Ada"}).exit_code, 0);
  wait_until([&] { return ada.ended(); });
  EXPECT_THAT(admin({"records", "Ada"}).output, HasSubstr("Nobody is called"));
  sign_in({.name = "Guest"});
  EXPECT_THAT(admin({"erase", "Guest"}).output, HasSubstr("has no profile"));
}

}  // namespace
}  // namespace stackrun
