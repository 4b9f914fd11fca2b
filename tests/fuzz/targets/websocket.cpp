// Whatever frames follow the handshake, only a true signature gives an identity, and the stream does not
// depend on how they are cut into packets. The input is two bytes that choose the packets' size and who
// answers the nonce, and then the client's stream.
#include <array>

#include "server/web/identity_exchange.hpp"
#include "tests/fuzz/targets/target.hpp"
#include "tests/fuzz/targets/web_connection.hpp"
#include "tools/sim/browser/browser_link.hpp"

namespace stackrun::fuzz {
namespace {

/// A fuzzer cannot sign a random nonce, so the target can do that for it.
enum class Answerer : char { input, guest, key, count };

const std::string page_origin = "https://game.test";

const net::BrowserKey& page_key() {
  static const net::BrowserKey key = net::BrowserKey::make();
  return key;
}

struct Received {
  std::string stream;
  bool admitted = false;
  bool failed = false;
};

Received receive_frames(std::string_view frames, std::size_t packet_bytes, Answerer answerer) {
  using Status = web::IdentityExchange::Status;
  WebConnection connection(true);
  ClientEnd& client = connection.client;
  client.to_server = sim::websocket_request("game.test", page_origin);
  connection.http.advance(connection.now);
  const auto link = connection.http.accept_websocket(std::move(connection.link));
  web::IdentityExchange exchange(*link, page_origin);
  Status status = exchange.advance();
  if (answerer != Answerer::input) {
    const auto key = answerer == Answerer::key ? std::optional(page_key()) : std::nullopt;
    const std::string nonce = client.from_server.substr(client.from_server.size() - web::nonce_bytes);
    client.to_server = sim::masked_frame(sim::FrameKind::binary, sim::answer_with(key, page_origin)(nonce));
  }

  std::string stream;
  for (std::size_t at = 0; at <= frames.size() && status != Status::refused; at += packet_bytes) {
    client.to_server += frames.substr(at, packet_bytes);
    client.room_bytes = packet_bytes;
    if (status == Status::waiting) status = exchange.advance();
    if (status != Status::done) continue;
    std::array<char, 700> buffer{};
    while (const std::size_t count = link->read(buffer)) stream.append(buffer.data(), count);
  }
  require(link->identity() == (answerer == Answerer::key ? page_key().fingerprint() : ""),
          "The identity is wrong.");
  require(stream.size() <= frames.size(), "More was read than was sent.");
  return {stream, status == Status::done, !link->failure().empty()};
}

bool run_websocket(std::string_view input) {
  if (input.size() < 2) return false;
  const std::size_t packet_bytes = static_cast<unsigned char>(input[0]) + 1;
  const auto answerer =
      static_cast<Answerer>(static_cast<unsigned char>(input[1]) % static_cast<int>(Answerer::count));
  const Received whole = receive_frames(input.substr(2), input.size(), answerer);
  const Received cut = receive_frames(input.substr(2), packet_bytes, answerer);
  // The limits on pings go by the clock and by what is unsent, so one may fail sooner than the other.
  const bool agree = whole.failed || cut.failed
                         ? whole.stream.starts_with(cut.stream) || cut.stream.starts_with(whole.stream)
                         : whole.stream == cut.stream && whole.admitted == cut.admitted;
  require(agree, "The stream depends on how it was cut.");
  return !whole.stream.empty();
}

std::vector<std::string> websocket_seeds() {
  using enum sim::FrameKind;
  using sim::masked_frame;
  const std::string frames = masked_frame(binary_start, "ab") + masked_frame(ping, "1") +
                             masked_frame(continuation, std::string(2000, 'c')) + masked_frame(pong, "") +
                             masked_frame(binary, "d") + masked_frame(close, "\x03\xE8ok");
  const auto by = [](Answerer answerer) { return std::string{5, static_cast<char>(answerer)}; };
  // A change of the answerer makes this the answer.
  const std::string stale_proof = sim::answer_with(page_key(), page_origin)("another nonce");
  return {by(Answerer::key) + frames, by(Answerer::guest) + masked_frame(binary, stale_proof),
          by(Answerer::input) + masked_frame(binary, "\x01") + frames};
}

}  // namespace

const Target websocket = {.run = run_websocket, .seeds = websocket_seeds};

}  // namespace stackrun::fuzz
