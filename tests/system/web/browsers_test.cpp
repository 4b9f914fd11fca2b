// Browsers on the real server's port.
#include <list>

#include "common/net/sockets/tls_link.hpp"
#include "tests/support/server/server_test.hpp"
#include "tools/sim/browser/browser_link.hpp"

namespace stackrun {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::size_t asset_bytes = 220'000;

struct BrowserOptions {
  std::string name = "Ann";
  std::string from = "127.0.0.1";
  std::optional<net::BrowserKey> key;
  bool tls = true;
  bool alpn = true;
  std::string proxy_header;
  std::string origin = "https://game.test";
  sim::AnswerNonce answer;  ///< In place of the honest one.
};

/// A request under way. Of a long response it keeps only the start.
struct Download {
  /// Gives whether the connection is still open.
  bool update() {
    unsent.erase(0, link->write(unsent));
    std::array<char, 16 * 1024> buffer;
    while (const std::size_t count = link->read(buffer)) {
      if (response.size() < buffer.size()) response.append(buffer.data(), count);
      received_bytes += count;
    }
    return link->failure().empty();
  }

  std::unique_ptr<net::Link> link;
  std::string unsent;
  std::string response;
  std::size_t received_bytes = 0;
};

class Browsers : public ServerTest {
 protected:
  void start_with_page(CommandLine more = {}) {
    std::filesystem::create_directories(folder / "page/assets");
    folder.write("page/index.html", "first page");
    folder.write("page/assets/part.1.wasm", std::string(asset_bytes, 'x'));
    more.push_back("--page-dir=" + (folder / "page"));
    start(more);
  }

  std::unique_ptr<net::Link> open_transport(const BrowserOptions& options) {
    std::unique_ptr<net::TcpLink> socket = dial(port, options.from);
    socket->write(options.proxy_header);
    if (!options.tls) return socket;
    return std::make_unique<net::TlsLink>(
        std::move(socket), options.alpn ? net::TlsContext::for_browser() : net::TlsContext::for_client({}),
        net::Address{"127.0.0.1", port}, net::Trust::accept_any());
  }

  /// Gives what the server sends before it closes the connection.
  std::string send_raw(const std::string& bytes, const BrowserOptions& options = {}) {
    Download download{open_transport(options), bytes};
    wait_until([&] { return !download.update(); });
    return download.response;
  }

  std::string get(const std::string& target, const BrowserOptions& options = {}) {
    return send_raw("GET " + target + " HTTP/1.1\r\nHost: game.test\r\nConnection: close\r\n\r\n", options);
  }

  TestClient& open_browser(const BrowserOptions& options) {
    return clients.emplace_back(
        std::make_unique<sim::BrowserLink>(
            open_transport(options), sim::websocket_request("game.test", options.origin),
            options.answer ? options.answer : sim::answer_with(options.key, options.origin)),
        ClientOptions{.name = options.name});
  }

  TestClient& sign_in_browser(const BrowserOptions& options = {}) {
    TestClient& client = open_browser(options);
    wait_until([&] { return client.welcomed || !client.close_reason.empty(); });
    return client;
  }

  std::string origin() const { return "https://127.0.0.1:" + std::to_string(port); }
};

TEST_F(Browsers, OnePortServesThePageAndBothKindsOfPlayerOnEveryLoop) {
  start_with_page();
  EXPECT_THAT(get("/?key=1"), AllOf(StartsWith("HTTP/1.1 200"), EndsWith("first page")));
  EXPECT_THAT(get("/?key=1", {.tls = false}), HasSubstr("Location: https://game.test/?key=1\r\n"));
  for (const bool alpn : {true, false}) {
    const net::BrowserKey key = net::BrowserKey::make();
    TestClient& desktop = sign_in({.name = "Bob", .identity = new_identity()});
    TestClient& browser = sign_in_browser({.key = key, .alpn = alpn});
    share_room(desktop, browser);
    browser.send([](pb::ClientMessage& message) { message.set_chat("from a page"); });
    wait_until([&] { return browser.notices.find("from a page") != std::string::npos; });
    EXPECT_THAT(admin({"rooms"}).output, HasSubstr(key.fingerprint()));
  }
}

TEST_F(Browsers, PlayMatchesWithoutADesync) {
  start();
  const ProgramResult load = run({sim_program, "load", "127.0.0.1:" + std::to_string(port), "--browser",
                                  "--mode=arena", "--players=8", "--room-size=4", "--seconds=2", "--json"});
  EXPECT_EQ(load.exit_code, 0) << load.output;
  EXPECT_THAT(load.output, Not(HasSubstr("\"hashes_checked\":0")));
}

TEST_F(Browsers, OnlyTheGameIsAskedForACertificateAndTheServersHasAnAlternativeName) {
  start();
  const CommandLine probe = {find_program("openssl"), "s_client", "-msg", "-connect",
                             "127.0.0.1:" + std::to_string(port)};
  CommandLine with_alpn = probe;
  with_alpn.insert(with_alpn.end(), {"-alpn", "h2,http/1.1"});
  EXPECT_THAT(run(probe).output, HasSubstr("CertificateRequest"));
  EXPECT_THAT(run(with_alpn).output,
              AllOf(HasSubstr("ALPN protocol: http/1.1"), Not(HasSubstr("CertificateRequest"))));
  EXPECT_THAT(
      run({find_program("openssl"), "x509", "-noout", "-text", "-in", data_dir + "/server.pem"}).output,
      AllOf(HasSubstr("P-256"), HasSubstr("DNS:localhost"), Not(HasSubstr("Serial Number: 1 "))));
}

TEST_F(Browsers, WithTlsOffThePageIsPlainAndIdentitiesStillCount) {
  start_with_page({"--tls=off"});
  EXPECT_THAT(server->output(), HasSubstr("play at http://127.0.0.1:" + std::to_string(port) + "/\n"));
  EXPECT_THAT(get("/", {.tls = false}), EndsWith("first page"));
  const net::BrowserKey key = net::BrowserKey::make();
  EXPECT_TRUE(sign_in_browser({.key = key, .tls = false, .origin = "http://game.test"}).welcomed);
  EXPECT_THAT(admin({"rooms"}).output, HasSubstr(key.fingerprint()));
}

TEST_F(Browsers, TheLogAndAdminGiveTheLinkAndAReloadChangesPageAndAddress) {
  start_with_page();
  EXPECT_THAT(server->output(), HasSubstr("play at " + origin() + "/\n"));
  EXPECT_THAT(admin({"status"}).output, HasSubstr("\nlink: " + origin() + "/?key="));
  EXPECT_THAT(admin({"open-room", "versus"}).output,
              testing::ContainsRegex("\nlink: " + origin() + "/\\?key=[0-9a-f]{64}#[A-Z0-9]+\n"));
  EXPECT_THAT(sign_in_browser({.origin = "https://proxy.test"}).close_reason, HasSubstr("403"));

  folder.write("page/index.html", "second page");
  folder.write("data/server.toml", "web-address = \"HTTPS://Proxy.test:443/\"\n");
  EXPECT_THAT(get("/"), EndsWith("first page"));
  EXPECT_THAT(admin({"reload"}).output, HasSubstr("play at https://proxy.test/\n"));
  EXPECT_THAT(get("/"), EndsWith("second page"));
  EXPECT_TRUE(sign_in_browser({.origin = "https://proxy.test"}).welcomed);

  std::filesystem::remove_all(folder / "page");
  EXPECT_THAT(admin({"reload"}).output, HasSubstr("Nothing was reloaded"));
  EXPECT_THAT(get("/"), EndsWith("second page"));
}

TEST_F(Browsers, ThePageBesideTheProgramIsServedAndItsAbsenceIsExplained) {
  for (const char* const name : {"bin", "share/stackrun/page"})
    std::filesystem::create_directories(folder / name);
  CommandLine command = server_command({});
  std::filesystem::copy_file(command.front(), folder / "bin/server");
  command.front() = folder / "bin/server";
  server.emplace(command);
  const std::string mark = "listening on 127.0.0.1:";
  wait_for_log(mark);
  port = std::stoi(server->output().substr(server->output().find(mark) + mark.size()));
  EXPECT_THAT(get("/"), HasSubstr("./dev web"));
  EXPECT_THAT(server->output() + admin({"status"}).output, Not(HasSubstr("https://")));

  folder.write("share/stackrun/page/index.html", "installed page");
  admin({"reload"});
  EXPECT_THAT(get("/"), EndsWith("installed page"));
}

TEST_F(Browsers, AMissingPageFolderOrABadWebAddressStopsStartUp) {
  const ProgramResult missing = run(server_command({"--page-dir=" + (folder / "absent")}));
  EXPECT_NE(missing.exit_code, 0);
  EXPECT_THAT(missing.output, HasSubstr("absent does not exist."));
  for (const std::string address : {"game.test", "https://game.test/play", "https://game.test:0"})
    EXPECT_THAT(run(server_command({"--web-address=" + address})).output, HasSubstr("must be https://HOST"));
}

TEST_F(Browsers, AProofMadeForOneServerIsRefusedByAnother) {
  const sim::AnswerNonce honest = sim::answer_with(net::BrowserKey::make(), "https://game.test");
  std::string proof;
  start();
  ASSERT_TRUE(
      sign_in_browser({.answer = [&](std::string_view nonce) { return proof = honest(nonce); }}).welcomed);
  stop();

  data_dir = folder / "other";
  start({"--web-address=https://other.test"});
  EXPECT_FALSE(sign_in_browser({.answer = [&](std::string_view /*nonce*/) { return proof; }}).welcomed);
  // As if the first server had passed this one's nonce on to its own page.
  EXPECT_FALSE(sign_in_browser({.origin = "https://other.test", .answer = honest}).welcomed);
  EXPECT_EQ(metric("drops_total{reason=\"protocol\"}"), 2);
}

TEST_F(Browsers, BansReachThemByKeyAndByTheAddressThatAProxyGives) {
  start_with_page({"--proxy-from=127.0.0.9"});
  const auto proxied = [](const std::string& name, const std::string& address) {
    return BrowserOptions{.name = name,
                          .from = "127.0.0.9",
                          .key = net::BrowserKey::make(),
                          .proxy_header = "PROXY TCP4 " + address + " 127.0.0.1 1 2\r\n"};
  };
  const BrowserOptions ann = proxied("Ann", "127.0.0.2");
  EXPECT_THAT(get("/", ann), EndsWith("first page"));
  ASSERT_TRUE(sign_in_browser(ann).welcomed);
  ASSERT_TRUE(sign_in_browser(proxied("Eve", "127.0.0.3")).welcomed);

  EXPECT_THAT(admin({"ban", "Eve", "--address"}).output, HasSubstr("Banned 127.0.0.3, and removed Eve."));
  EXPECT_THAT(sign_in_browser(proxied("Eva", "127.0.0.3")).close_reason, HasSubstr("banned"));
  EXPECT_TRUE(sign_in_browser(ann).welcomed);
  admin({"ban", ann.key->fingerprint()});
  EXPECT_THAT(sign_in_browser({.key = ann.key}).close_reason, HasSubstr("banned"));
}

TEST_F(Browsers, TheyShareTheLimitOnPlayersWithDesktopsAndAreToldWhy) {
  start_with_page({"--max-per-address=1"});
  ASSERT_TRUE(sign_in().welcomed);
  EXPECT_THAT(get("/"), EndsWith("first page"));
  EXPECT_THAT(sign_in_browser().close_reason, HasSubstr("no more connections from your address"));
  EXPECT_TRUE(sign_in_browser({.from = "127.0.0.2"}).welcomed);
}

TEST_F(Browsers, PastItsPageConnectionsAnAddressIsRefusedAndOthersAreServed) {
  start_with_page({"--max-per-address=1"});
  ASSERT_TRUE(sign_in().welcomed);
  std::list<std::unique_ptr<net::TcpLink>> idle;
  for (int count = 0; count < 6; ++count) idle.push_back(dial(port));
  EXPECT_THAT(get("/"),
              AllOf(StartsWith("HTTP/1.1 503"), HasSubstr("no more connections from your address")));
  EXPECT_THAT(get("/", {.from = "127.0.0.2"}), EndsWith("first page"));
}

TEST_F(Browsers, GarbageAndSilenceCloseOnlyTheirOwnConnections) {
  start_with_page();
  const TestClient& bystander = sign_in_browser();
  const std::string request = sim::websocket_request("game.test", "https://game.test");
  const std::string guest = sim::masked_frame(sim::FrameKind::binary, "\x01");
  std::list<Download> attempts;
  for (const std::string& bytes :
       {std::string(), std::string("GET / HT"), "GET " + std::string(100'000, 'a'), std::string(3000, '\xFF'),
        request, request + std::string(3000, '\xFF'), request + guest + std::string(3000, '\xFF'),
        request + guest + "\x82", request.substr(0, request.find("Sec-")) + "\r\n"}) {
    attempts.push_back({open_transport({}), bytes});
  }
  wait_until([&] { return std::ranges::count_if(attempts, &Download::update) == 0; });
  EXPECT_FALSE(bystander.ended());
  EXPECT_THAT(get("/"), EndsWith("first page"));
}

TEST_F(Browsers, AHundredFirstVisitsFromOneAddressAtOnceAllLoadAndGetSeats) {
  start_with_page();
  std::list<Download> downloads;
  for (int count = 0; count < 6 * 100; ++count)
    downloads.push_back({open_transport({}), "GET /assets/part.1.wasm HTTP/1.1\r\nHost: game.test\r\n\r\n"});
  const auto is_whole = [](const Download& download) { return download.received_bytes > asset_bytes; };
  wait_until([&] {
    return std::ranges::count_if(downloads,
                                 [&](Download& each) { return !is_whole(each) && each.update(); }) == 0;
  });
  ASSERT_EQ(std::ranges::count_if(downloads, is_whole), 600);

  for (int count = 0; count < 100; ++count)
    open_browser({.name = "Player " + std::to_string(count), .key = net::BrowserKey::make()});
  wait_until([&] { return std::ranges::all_of(clients, &TestClient::welcomed); });
  create_room(clients.front(), "royale");
  for (TestClient& client : clients) {
    if (client.room.empty())
      client.send(
          [&](pb::ClientMessage& message) { message.mutable_enter()->set_code(clients.front().room); });
  }
  wait_until([&] { return std::ranges::count(clients, clients.front().room, &TestClient::room) == 100; });
  for (TestClient& client : clients) client.take_seat();
  wait_until([&] {
    return std::ranges::count(clients.front().room_state.members(), 1, &pb::Member::teams_size) == 100;
  });
  EXPECT_THAT(server->output(), Not(HasSubstr("its share of bytes")));
}

}  // namespace
}  // namespace stackrun
