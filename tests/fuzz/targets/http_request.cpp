// Whatever is requested, and however slowly it is sent and read, the connection ends, and gets only HTTP.
// The input is two bytes that choose the pace and the encryption, and then the client's stream.
#include "tests/fuzz/targets/target.hpp"
#include "tests/fuzz/targets/web_connection.hpp"
#include "tools/sim/browser/browser_link.hpp"

namespace stackrun::fuzz {
namespace {

bool run_http_request(std::string_view input) {
  using Status = web::HttpConnection::Status;
  if (input.size() < 2) return false;
  const auto size_from = [](unsigned char byte) { return byte == 0 ? std::size_t{1} << 20U : byte; };
  const std::size_t packet_bytes = size_from(input[0]);
  const std::size_t read_bytes = 16 * size_from(input[1] & 0x7F);
  WebConnection connection((input[1] & 0x80) == 0);

  Status status = Status::open;
  const net::Time limit = connection.now + std::chrono::hours(9);
  for (input.remove_prefix(2); status == Status::open; status = connection.http.advance(connection.now)) {
    require(connection.now < limit, "The connection never ends.");
    connection.now += std::chrono::milliseconds(input.empty() ? 1000 : 1);
    connection.client.to_server += input.substr(0, packet_bytes);
    input.remove_prefix(std::min(packet_bytes, input.size()));
    connection.client.room_bytes = read_bytes;
  }
  if (status == Status::wants_websocket) {
    connection.client.room_bytes = SIZE_MAX;
    connection.http.accept_websocket(std::move(connection.link));
  }
  const std::string& responses = connection.client.from_server;
  require(responses.empty() || responses.starts_with("HTTP/1.1 "), "The response is not HTTP.");
  return !responses.empty() && responses[9] < '4';
}

std::vector<std::string> http_request_seeds() {
  const std::string index =
      "GET /?key=1 HTTP/1.1\r\nHost: game.test:7450\r\nAccept-Encoding: gzip, br;q=0.5\r\n\r\n";
  const std::string asset = "GET /assets/a.1.js HTTP/1.1\r\nHost: [::1]\r\nConnection: close\r\n\r\n";
  const std::string at_once(2, '\0');
  return {at_once + index + asset, "\x07\x20" + asset, "\x01\x81" + index,
          at_once + "HEAD / HTTP/1.0\r\nHost: a\r\nIf-None-Match: W/\"1\"\r\n\r\n",
          at_once + sim::websocket_request("game.test", "https://proxy.test")};
}

}  // namespace

const Target http_request = {.run = run_http_request, .seeds = http_request_seeds};

}  // namespace stackrun::fuzz
