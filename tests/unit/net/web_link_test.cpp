// The invite as a link for browsers, in the shapes in which people paste it.
#include <gmock/gmock.h>

#include "common/net/invite.hpp"

namespace stackrun::net {
namespace {

const std::string linked_key(64, 'a');

TEST(WebLink, ReadsBack) {
  for (const Invite& invite : {Invite{{"::1", 9}, "BCD34", linked_key}, Invite{{"host"}, "", linked_key},
                               Invite{{"h", 443}, "BCD34"}}) {
    EXPECT_EQ(Invite::parse(invite.web_link("https://" + invite.address.text())), invite);
  }
}

TEST(WebLink, WithNoPortMeansTheGamesDefault) {
  for (const char* const link : {"https://host/#BCD34", "http://host#BCD34"})
    EXPECT_EQ(Invite::parse(link), (Invite{{"host", default_port}, "BCD34"})) << link;
}

TEST(WebLink, SurvivesChatProgramsAndTheirTrackingParameters) {
  const std::string key = "key=" + linked_key;
  for (const std::string& link :
       {"(HTTPS://host:9/?" + key + "#bcd34).", "https://host:9/?fbclid=a/b&" + key + "&monkey=1#BCD34",
        "https://host:9?utm_source=x&amp;" + key + "#BCD34", "https://host:9/?" + key + "#BCD34?utm_source=x",
        "https://host:9/?" + key + "%23BCD34", "host:9/?" + key + "#BCD34&igshid=1"}) {
    EXPECT_EQ(Invite::parse(link), (Invite{{"host", 9}, "BCD34", linked_key})) << link;
  }
}

TEST(WebLink, ThatIsCutOrLeadsElsewhereIsRefusedWithTheCause) {
  for (const auto& [link, cause] :
       std::map<std::string, std::string>{{"https://host/?key=abc#BCD34", "cut short"},
                                          {"https://host/?key=", "cut short"},
                                          {"https://host/?key", "cut short"},
                                          {"https://host/news/1", "no invite"},
                                          {"https://host/#BC/34", "room code"},
                                          {"https:///#BCD34", "not an address"}}) {
    EXPECT_THAT([&link = link] { Invite::parse(link); },
                testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace stackrun::net
