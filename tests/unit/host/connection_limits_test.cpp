// The parts of accepting a connection that need no socket: limits, subnets and PROXY headers.
#include <gmock/gmock.h>

#include "common/wire/protocol.hpp"
#include "server/net/connection_limiter.hpp"
#include "server/net/proxy_header.hpp"
#include "server/net/subnet.hpp"

namespace stackrun::server_net {
namespace {

using namespace std::literals;
using testing::HasSubstr;

TEST(ConnectionLimiter, HoldsEachAddressAndTheWholeServerToTheirLimits) {
  ConnectionLimiter limiter({.total = 3, .per_address = 2});
  std::vector held = {limiter.admit("a", 0s).slot, limiter.admit("a", 0s).slot};
  EXPECT_THAT(limiter.admit("a", 0s).refusal, HasSubstr("your address"));
  held.push_back(limiter.admit("b", 0s).slot);
  EXPECT_THAT(limiter.admit("c", 0s).refusal, HasSubstr("full"));
  held.front().reset();
  EXPECT_TRUE(limiter.admit("a", 0s).slot);
}

TEST(ConnectionLimiter, OnlyItsOwnAddressCanReplaceADeadConnection) {
  ConnectionLimiter limiter({.total = 2, .per_address = 2, .replaces_dead = true});
  const auto dead = limiter.admit("a", 0s).slot;
  const auto alive = limiter.admit("a", 0s).slot;
  alive->last_received = 2s;
  EXPECT_FALSE(limiter.admit("a", 2s).slot);
  EXPECT_FALSE(limiter.admit("b", 4s).slot);

  const auto back = limiter.admit("a", 4s).slot;
  EXPECT_TRUE(back);
  EXPECT_TRUE(dead->evicted);
  EXPECT_FALSE(alive->evicted);
  EXPECT_FALSE(limiter.admit("a", 4s).slot);
}

/// How many connections an address gets at that moment, if each ends at once.
int admitted_at(ConnectionLimiter& limiter, const std::string& address, net::Time now) {
  int count = 0;
  while (limiter.admit(address, now).slot) ++count;
  return count;
}

TEST(ConnectionLimiter, AllowsABurstOfTwiceTheLimitAndThenAnEighthOfItASecond) {
  ConnectionLimiter limiter({.total = 1000, .per_address = 128});
  EXPECT_EQ(admitted_at(limiter, "a", 0s), 256);
  EXPECT_THAT(limiter.admit("a", 0s).refusal, HasSubstr("too often"));
  EXPECT_TRUE(limiter.admit("b", 0s).slot);
  EXPECT_EQ(admitted_at(limiter, "a", 1s), 16);

  limiter.set_limits({.total = 1000, .per_address = 8});
  EXPECT_EQ(admitted_at(limiter, "a", 1s), 16);
  EXPECT_EQ(admitted_at(limiter, "a", 2s), 4);
}

TEST(Subnet, HoldsWhatItsPrefixCovers) {
  EXPECT_TRUE(Subnet::parse("10.0.0.0/9")->contains("10.127.3.4"));
  EXPECT_FALSE(Subnet::parse("10.0.0.0/9")->contains("10.128.3.4"));
  EXPECT_FALSE(Subnet::parse("10.0.0.1")->contains("10.0.0.2"));
  EXPECT_FALSE(Subnet::parse("0.0.0.0/0")->contains("2001:db8::1"));
  EXPECT_TRUE(Subnet::parse("fd00::/8")->contains("fdab::1"));
  for (const char* bad : {"", "proxy", "10.0.0.0/", "10.0.0.0/33", "10.0.0.0/-1"})
    EXPECT_FALSE(Subnet::parse(bad));
}

const std::string binary = "\r\n\r\n\0\r\nQUIT\n"s;

TEST(ProxyHeader, NamesTheClientOnceItIsWhole) {
  const std::vector<std::pair<std::string, std::string>> headers = {
      {"PROXY TCP4 192.0.2.1 192.0.2.2 5 6\r\n", "192.0.2.1"},
      {"PROXY TCP6 2001:db8::1 2001:db8::2 5 6\r\n", "2001:db8::1"},
      {"PROXY UNKNOWN\r\n", ""},
      {binary + "\x21\x11\0\x0f\xc0\0\x02\x01ZZZZppPPtlv"s, "192.0.2.1"},
      {binary + "\x21\x21\0\x24\x20\x01"s + std::string(34, '\0'), "2001::"},
      {binary + "\x20\0\0\0"s, ""}};
  for (const auto& [bytes, client] : headers) {
    for (std::size_t size = 0; size < bytes.size(); ++size)
      EXPECT_FALSE(parse_proxy_header(bytes.substr(0, size)));
    const ProxyHeader header = parse_proxy_header(bytes + "more").value();
    EXPECT_EQ(header.size_bytes, bytes.size());
    EXPECT_EQ(header.client, client);
  }
}

TEST(ProxyHeader, ThatIsMalformedOrEndlessIsRefused) {
  for (const std::string& bytes : {"\x16\x03"s, "PROXY TCP4 ::1 ::1 5 6\r\n"s, "PROXY TCP4 nobody\r\n"s,
                                   "PROXY " + std::string(101, 'x'), binary + "\x21\x11\0\x02xx"s,
                                   binary + "\x21\x11\xff\xff"s, binary + "\x31\x11\0\0"s}) {
    EXPECT_THROW(parse_proxy_header(bytes), wire::ProtocolError) << bytes;
  }
}

}  // namespace
}  // namespace stackrun::server_net
