// Invites, keys and pins: everything about trust that needs no socket.
#include "common/net/trust.hpp"

#include <future>

#include <boost/algorithm/string.hpp>
#include <gmock/gmock.h>

#include "common/net/invite.hpp"
#include "common/net/known_servers.hpp"
#include "common/net/sockets/address_key.hpp"
#include "common/net/sockets/credentials.hpp"
#include "tests/support/files/scratch_folder.hpp"

namespace stackrun::net {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using Role = Credentials::Role;
using Verdict = Trust::Verdict;

const std::string key_a(64, 'a');
const std::string key_b(64, 'b');

TEST(Address, TakesAHostWithOrWithoutAPort) {
  EXPECT_EQ(Address::parse("example.org"), (Address{"example.org", 7450}));
  EXPECT_EQ(Address::parse(" example.org:99\r\n"), (Address{"example.org", 99}));
  EXPECT_EQ(Address::parse("[::1]:99"), (Address{"::1", 99}));
  EXPECT_EQ(Address::parse("::1"), (Address{"::1", 7450}));
  EXPECT_THAT(error_of([] { Address::parse("host:70000"); }), HasSubstr("1 to 65535"));
}

TEST(Address, TheKeyIsOneIpv4AddressOrOneIpv6Network) {
  EXPECT_EQ(address_key_of("192.0.2.7"), "192.0.2.7");
  EXPECT_EQ(address_key_of("::ffff:192.0.2.7"), "192.0.2.7");
  EXPECT_EQ(address_key_of("2001:db8:1:2:3:4:5:6"), "2001:db8:1:2::/64");
  EXPECT_EQ(address_key_of("2001:db8:1:3::1"), "2001:db8:1:3::/64");
}

TEST(Invite, IsOneLineThatReadsBack) {
  EXPECT_EQ((Invite{{"example.org"}, "BCD34", key_a}.text()), "stackrun://example.org:7450/BCD34#" + key_a);
  for (const Invite& invite :
       {Invite{{"::1", 9}, "BCD34", key_a}, Invite{{"host"}, "", key_a}, Invite{{"h"}}}) {
    EXPECT_EQ(Invite::parse(invite.text()), invite);
  }
}

TEST(Invite, SurvivesChatProgramsAndTyping) {
  const Invite invite{{"host", 9}, "BCD34", key_a};
  EXPECT_EQ(Invite::parse(" <" + invite.text() + ">.\r\n"), invite);
  EXPECT_EQ(Invite::parse("Stackrun://host:9/bcd34#" + std::string(64, 'A')), invite);
  EXPECT_EQ(Invite::parse("host:9"), (Invite{{"host", 9}}));
}

TEST(Invite, ThatIsCutShortIsRefusedRatherThanLeftUnchecked) {
  EXPECT_THAT(error_of([] { Invite::parse("stackrun://host/BCD34#abc"); }), HasSubstr("cut short"));
  EXPECT_THAT(error_of([] { Invite::parse("stackrun://host/BCD34#"); }), HasSubstr("cut short"));
  EXPECT_THAT(error_of([] { Invite::parse("ftp://host/"); }), HasSubstr("stackrun://"));
}

TEST(Identity, IsOnePrivateFileThatCanBeCarriedElsewhere) {
  const ScratchFolder folder;
  const Credentials made = Credentials::load_or_make(folder / "new/me.pem", Role::player);
  EXPECT_TRUE(is_fingerprint(made.fingerprint()));
  EXPECT_EQ(fs::status(folder / "new/me.pem").permissions(), fs::perms::owner_read | fs::perms::owner_write);

  const std::string mailed =
      "\xEF\xBB\xBF" + boost::replace_all_copy(folder.read("new/me.pem"), "\n", "\r\n");
  EXPECT_EQ(Credentials::load_or_make(folder.write("copy.pem", mailed), Role::player).fingerprint(),
            made.fingerprint());
}

TEST(Identity, IsTheSameForWindowsThatStartTogether) {
  const ScratchFolder folder;
  const auto start = [&] { return Credentials::load_or_make(folder / "me.pem", Role::player).fingerprint(); };
  std::vector<std::future<std::string>> windows(8);
  for (auto& window : windows) window = std::async(std::launch::async, start);
  for (auto& window : windows) EXPECT_EQ(window.get(), start());
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 1);
}

TEST(Identity, ThatIsDamagedIsReportedAndKept) {
  const ScratchFolder folder;
  const std::string file = folder.write("me.pem", "half a key");
  EXPECT_THAT(error_of([&] { Credentials::load_or_make(file, Role::player); }), HasSubstr(file));
  EXPECT_EQ(folder.read("me.pem"), "half a key");
}

TEST(Credentials, NeedTheCertificatesOwnKey) {
  const ScratchFolder folder;
  for (const char* name : {"a.pem", "b.pem"}) Credentials::load_or_make(folder / name, Role::server);
  EXPECT_THAT(error_of([&] { Credentials::load(folder / "a.pem", folder / "b.pem"); }),
              HasSubstr("is not that of the first certificate"));
  EXPECT_THAT(error_of([&] { Credentials::load_or_make(folder / "a.pem", Role::player); }),
              HasSubstr("Ed25519"));
}

class Pins : public testing::Test {
 protected:
  /// As a freshly started client would.
  Verdict connect(const ShownCertificate& shown, const std::string& invited = {},
                  const Address& at = {"host"}) {
    Trust trust(folder / "known", invited);
    if (error_of([&] { trust.verify(at, shown); }).empty()) trust.confirm(at);
    return trust.verdict();
  }

  ScratchFolder folder;
};

TEST_F(Pins, ASelfMadeCertificateIsPinnedOnFirstUse) {
  EXPECT_EQ(connect({key_a}), Verdict::first_use);
  EXPECT_EQ(connect({key_b}), Verdict::changed);
  EXPECT_EQ(connect({key_b}, "", {"HOST."}), Verdict::changed);
  EXPECT_EQ(connect({key_a}), Verdict::known);
  EXPECT_EQ(connect({key_b}, "", {"host", 9}), Verdict::first_use);
}

TEST_F(Pins, AnAuthoritysCertificateRenewsSilentlyButCannotBeSwappedForASelfMadeOne) {
  EXPECT_EQ(connect({key_a, true}), Verdict::authority);
  EXPECT_EQ(connect({key_b, true}), Verdict::authority);
  EXPECT_EQ(connect({key_b, false}), Verdict::changed);
}

TEST_F(Pins, AnInviteIsCheckedAndOverridesNoPin) {
  EXPECT_EQ(connect({key_b}, key_a), Verdict::not_as_invited);
  EXPECT_EQ(connect({key_a}, key_a), Verdict::known);
  EXPECT_EQ(connect({key_b}, key_b), Verdict::changed);
}

TEST_F(Pins, AFileEditedOnWindowsStillCounts) {
  folder.write("known", "\xEF\xBB\xBFstackrun known servers, version 1\r\n\r\n# mine\r\nHost\t" +
                            std::string(64, 'A') + " \r\n");
  EXPECT_EQ(connect({key_a}), Verdict::known);
}

TEST_F(Pins, AFileFromALaterVersionIsNeitherIgnoredNorOverwritten) {
  const std::string text = "stackrun known servers, version 2\n";
  const std::string file = folder.write("known", text);
  EXPECT_THAT(error_of([&] { Trust(file).verify({"host"}, {key_a}); }), HasSubstr("line 1"));
  EXPECT_THAT(error_of([&] { write_pin(file, {"host"}, key_a); }), HasSubstr("version 1"));
  EXPECT_EQ(folder.read("known"), text);
}

}  // namespace
}  // namespace stackrun::net
