// Loading the page, and serving it.
#include <gmock/gmock.h>

#include "tests/support/files/scratch_folder.hpp"
#include "tests/unit/web/connection.hpp"
#include "tools/sim/browser/browser_link.hpp"

namespace stackrun::web {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using Status = HttpConnection::Status;

class Http : public testing::Test {
 protected:
  Http() {
    std::filesystem::create_directories(folder / "page/assets/inner");
    for (const std::string name :
         {"secret.txt", "page/index.html", "page/index.html.gz", "page/beside.txt", "page/assets/a.1.wasm",
          "page/assets/a.1.wasm.br", "page/assets/a.1.wasm.gz", "page/assets/a.1.key",
          "page/assets/inner/b.1.js"}) {
      folder.write(name, "<" + name + ">");
    }
    folder.write("page/assets/big.1.js", std::string(big_bytes, 'x'));
    std::filesystem::create_symlink(folder / "secret.txt", folder / "page/assets/link.1.txt");
    site.page = load_page(folder / "page");
  }

  std::string ask(const std::string& request) const { return Connection(site).ask(request); }

  static constexpr std::size_t big_bytes = 1'000'000;
  ScratchFolder folder;
  Site site;
};

TEST_F(Http, TheIndexIsServedWhateverTheQueryAndWithAStrictPolicy) {
  std::filesystem::remove_all(folder / "page");
  EXPECT_THAT(
      ask(get("/?key=abc")),
      AllOf(StartsWith("HTTP/1.1 200 OK\r\n"), HasSubstr("Content-Type: text/html; charset=utf-8\r\n"),
            HasSubstr("Cache-Control: no-cache\r\n"), HasSubstr("X-Content-Type-Options: nosniff\r\n"),
            HasSubstr("Referrer-Policy: no-referrer\r\n"),
            HasSubstr("Content-Security-Policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval';"),
            HasSubstr("Content-Length: 17\r\n"), EndsWith("\r\n\r\n<page/index.html>")));
}

TEST_F(Http, AnIndexIsSentAgainOnlyWhenItHasChanged) {
  const std::string again = get("/", "If-None-Match: \"other\", " + site.page.at("/").etag + "\r\n");
  EXPECT_THAT(ask(again),
              AllOf(StartsWith("HTTP/1.1 304"), EndsWith("\r\n\r\n"), testing::SizeIs(testing::Lt(512))));
  folder.write("page/index.html", "new");
  site.page = load_page(folder / "page");
  EXPECT_THAT(ask(again), AllOf(StartsWith("HTTP/1.1 200"), EndsWith("new")));
}

TEST_F(Http, AnAssetIsImmutableAndComesInTheBestEncodingThatIsAccepted) {
  const auto accepting = [&](const std::string& list) {
    return ask(get("/assets/a.1.wasm", "Accept-Encoding: " + list + "\r\n"));
  };
  EXPECT_THAT(
      accepting("gzip, deflate, br, zstd"),
      AllOf(HasSubstr("Content-Encoding: br\r\n"), HasSubstr("Vary: Accept-Encoding\r\n"),
            HasSubstr("max-age=31536000, immutable"), HasSubstr("application/wasm"), EndsWith(".br>")));
  EXPECT_THAT(accepting("br;q=0.0, GZIP;q=0.5"),
              AllOf(HasSubstr("Content-Encoding: gzip\r\n"), EndsWith(".gz>")));
  EXPECT_THAT(accepting("brotli"), AllOf(Not(HasSubstr("Content-Encoding")), EndsWith(".wasm>")));
  EXPECT_THAT(ask(get("/", "Accept-Encoding: br, gzip\r\n")), EndsWith("index.html.gz>"));
}

TEST_F(Http, HeadGivesNoBodyAndOtherMethodsAreRefused) {
  EXPECT_THAT(ask("HEAD / HTTP/1.1\r\nHost: a\r\n\r\n"),
              AllOf(HasSubstr("Content-Length: 17"), EndsWith("\r\n\r\n")));
  EXPECT_THAT(
      ask("POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 2\r\n\r\nhi"),
      AllOf(StartsWith("HTTP/1.1 405"), HasSubstr("Allow: GET, HEAD"), HasSubstr("Connection: close")));
}

TEST_F(Http, NoPathReachesAnythingButTheIndexAndTheAssets) {
  for (const std::string& target : std::vector<std::string>{
           "/../secret.txt", "/assets/../../secret.txt", "/assets/%2e%2e/%2e%2e/secret.txt",
           "/assets/..\\..\\secret.txt", "/" + (folder / "secret.txt"), "/assets/link.1.txt", "/beside.txt",
           "/assets/a.1.key", "/assets/a.1.wasm.br", "/assets/inner/b.1.js", "/assets/",
           "/assets/a.1.wasm%00"}) {
    EXPECT_THAT(ask(get(target)), AllOf(StartsWith("HTTP/1.1 404"), HasSubstr("\nThere is no such file.")))
        << target;
  }
}

TEST_F(Http, AServerWithNoPageSaysHowToBuildOne) {
  EXPECT_THAT(Connection().ask(get("/")), AllOf(HasSubstr("text/plain"), HasSubstr("./dev web")));
}

TEST_F(Http, AFolderThatIsNoPageIsNamed) {
  EXPECT_THAT(error_of([&] { load_page(folder / "absent"); }), EndsWith("absent does not exist."));
  EXPECT_THAT(error_of([&] { load_page(folder / "page/assets"); }), EndsWith("assets has no index.html."));
}

TEST_F(Http, PlainHttpIsOnlyRedirectedWhileTlsIsOn) {
  for (const std::string target : {"/?key=1", "/play", "/assets/a.1.wasm"}) {
    Connection plain(site, {.encrypted = false});
    EXPECT_THAT(
        plain.ask(get(target)),
        AllOf(StartsWith("HTTP/1.1 307"), HasSubstr("Location: https://game.test:7450" + target + "\r\n")));
    EXPECT_EQ(plain.status, Status::finished);
  }
  for (const char* const request :
       {"GET / HTTP/1.1\r\nHost: a@b/c\r\n\r\n", "GET @b HTTP/1.1\r\nHost: a\r\n\r\n"})
    EXPECT_THAT(Connection(site, {.encrypted = false}).ask(request), StartsWith("HTTP/1.1 400"));
}

TEST_F(Http, RequestsAreAnsweredInOrderHoweverTheyAreCut) {
  const std::string requests = get("/assets/big.1.js") + get("/absent") + get("/");
  Connection connection(site);
  std::string responses;
  for (const char byte : requests) responses += connection.ask({&byte, 1});
  EXPECT_TRUE(responses == ask(requests));
  EXPECT_THAT(responses.substr(big_bytes), AllOf(HasSubstr("xHTTP/1.1 404"), EndsWith("<page/index.html>")));
  EXPECT_EQ(connection.status, Status::open);
}

TEST_F(Http, AMalformedOrOversizedRequestEndsItsConnection) {
  std::string many_headers;
  for (int count = 0; count < 4000; ++count) many_headers += "A: b\r\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"GET /\x01 HTTP/1.1\r\n\r\n", "400"},
      {"GET / HTTP/9.9\r\n\r\n", "400"},
      {get("/", "No colon\r\n"), "400"},
      {get("/", "Transfer-Encoding: chunked\r\n"), "400"},
      {get("/", "Content-Length: 99999999999\r\n"), "400"},
      {get("/" + std::string(20'000, 'a')), "431"},
      {get("/", many_headers), "431"}};
  for (const auto& [request, code] : cases) {
    Connection connection(site);
    EXPECT_THAT(connection.ask(request), StartsWith("HTTP/1.1 " + code)) << request.substr(0, 70);
    EXPECT_EQ(connection.status, Status::malformed);
  }
}

TEST_F(Http, SlowAndIdleClientsAreClosed) {
  Connection slow(site);
  for (int second = 0; second <= 5; ++second, slow.now += 1s) slow.ask("G");
  EXPECT_EQ(slow.status, Status::timed_out);

  Connection idle(site);
  idle.ask(get("/"));
  EXPECT_EQ(idle.http.advance(idle.now + 4s), Status::open);
  EXPECT_EQ(idle.http.advance(idle.now + 5s), Status::finished);

  Connection not_reading(site);
  not_reading.pipe.client->write(get("/assets/big.1.js"));
  EXPECT_EQ(not_reading.http.advance(not_reading.now), Status::open);
  EXPECT_EQ(not_reading.http.advance(not_reading.now + 20s), Status::timed_out);
}

TEST_F(Http, PastItsAllowanceAnAddressDownloadsAtTheRateOfItsShare) {
  Connection connection(site, {}, 1);
  const rooms::SharePtr share = connection.shares->of(connection.pipe.server->address(), connection.now);
  EXPECT_GT(connection.ask(get("/assets/big.1.js") + get("/assets/big.1.js")).size(), 2 * big_bytes);
  EXPECT_TRUE(share->is_idle(connection.now + 3s));

  std::string requests;
  for (int count = 0; count < 20; ++count) requests += get("/assets/big.1.js");
  EXPECT_NEAR(connection.ask(requests).size(), 4'500'000, 200'000);
  EXPECT_EQ(share->bytes(connection.now), rooms::Usage::high);
  connection.now += 1s;
  EXPECT_NEAR(connection.ask("").size(), 1'500'000, 50'000);
}

TEST_F(Http, OnlyTheServersOwnOriginMayOpenAWebSocket) {
  const auto is_allowed = [&](const std::string& origin) {
    Connection connection(site);
    const std::string response = connection.ask(sim::websocket_request("game.test:7450", origin));
    EXPECT_NE(response.starts_with("HTTP/1.1 403"), connection.status == Status::wants_websocket);
    return connection.status == Status::wants_websocket;
  };
  EXPECT_TRUE(is_allowed("https://game.test:7450"));
  for (const char* const origin : {"", "null", "https://game.test", "http://game.test:7450",
                                   "https://proxy.test", "https://game.test:7450.other.test"}) {
    EXPECT_FALSE(is_allowed(origin)) << origin;
  }
  site.web_address = "https://proxy.test";
  EXPECT_TRUE(is_allowed("https://proxy.test"));
  site.tls = false;
  EXPECT_TRUE(is_allowed("http://game.test:7450"));
  EXPECT_FALSE(is_allowed("http://proxy.test"));
}

}  // namespace
}  // namespace stackrun::web
