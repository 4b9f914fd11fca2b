// The WebSocket's frames, and the proof of identity that opens it.
#include <boost/algorithm/hex.hpp>
#include <gmock/gmock.h>

#include "server/web/frame_size.hpp"
#include "server/web/identity_exchange.hpp"
#include "tests/unit/web/connection.hpp"
#include "tools/sim/browser/browser_link.hpp"

namespace stackrun::web {
namespace {

TEST(BrowserKey, AProofThatWebCryptoMadeGivesTheHashOfItsPublicKeyInfo) {
  std::string proof = boost::algorithm::unhex(
      std::string("040b3ed1513dd540258620d30914b53a1bb1b285ddd9ae26f911055e03bd7864bb991d99a8d2673e4691cc"
                  "0f6e4d16b95727112dd4c7aee48d60824a50a54b1da9a61927820c8019edd9caa402e1701c0485489688c5"
                  "c3f2634742098cc115db2a72139c655671abf995b60efc80b35378fc32f8424ec985e1de62ac601e3aebf2"));
  const std::string statement = identity_statement("https://game.test:7450", std::string(32, 'n'));
  EXPECT_EQ(net::BrowserKey::verify(proof, statement),
            "1ed7af04ef63a14256e24c408cbcabd819e5632e41fcf894ba7a2e1108957db9");
  for (char& byte : proof) {
    byte ^= 2;
    EXPECT_EQ(net::BrowserKey::verify(proof, statement), std::nullopt);
    byte ^= 2;
  }
  EXPECT_EQ(net::BrowserKey::verify(proof.substr(0, 65) + std::string(64, '\0'), statement), std::nullopt);
}

using namespace std::string_literals;
using sim::FrameKind;
using sim::masked_frame;

const std::string own_origin = "https://game.test:7450";

struct Opened {
  Opened() {
    connection.ask(sim::websocket_request("game.test:7450", own_origin));
    link = connection.http.accept_websocket(std::move(connection.pipe.server));
    response = reply_to("");
  }

  /// Gives what the server sends back. What it has read is added to `received`.
  std::string reply_to(std::string_view bytes) {
    connection.pipe.client->write(bytes);
    received += read_all(*link);
    return read_all(*connection.pipe.client);
  }

  /// Gives how the exchange ends. `more` follows the answer at once.
  IdentityExchange::Status answer(const sim::AnswerNonce& answer_nonce, const std::string& more = "") const {
    IdentityExchange exchange(*link, own_origin);
    EXPECT_EQ(exchange.advance(), IdentityExchange::Status::waiting);
    const std::string challenge = read_all(*connection.pipe.client);
    EXPECT_EQ(challenge.substr(0, 3), "\x82\x21\x01");
    connection.pipe.client->write(masked_frame(FrameKind::binary, answer_nonce(challenge.substr(3))) + more);
    return exchange.advance();
  }

  Connection connection;
  std::unique_ptr<WebSocketLink> link;
  std::string response;
  std::string received;
};

TEST(WebSocket, TheHandshakeIsAnsweredWithoutCompression) {
  const Opened socket;
  EXPECT_THAT(socket.response, testing::HasSubstr("Sec-WebSocket-Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"));
  EXPECT_THAT(socket.response, testing::Not(testing::HasSubstr("deflate")));
}

TEST(WebSocket, TheStreamIsTheSameHoweverItsFramesAreCutAndPingsAreAnswered) {
  const std::string longest(WebSocketLink::max_message_bytes, 'x');
  const std::string frames = masked_frame(FrameKind::binary_start, "ab") +
                             masked_frame(FrameKind::ping, "1") + masked_frame(FrameKind::continuation, "") +
                             masked_frame(FrameKind::binary, "") + masked_frame(FrameKind::pong, "") +
                             masked_frame(FrameKind::binary, longest) + masked_frame(FrameKind::binary, "c") +
                             masked_frame(FrameKind::ping, "2");
  for (const std::size_t packet_bytes : {1, 7, 1000, 100'000}) {
    Opened socket;
    std::string replies;
    for (std::size_t at = 0; at < frames.size(); at += packet_bytes)
      replies += socket.reply_to(std::string_view(frames).substr(at, packet_bytes));
    EXPECT_TRUE(socket.received == "ab" + longest + "c") << packet_bytes;
    EXPECT_EQ(replies, "\x8A\x01"s + "1\x8A\x01" + "2");
    EXPECT_EQ(socket.link->failure(), "");
  }
}

TEST(WebSocket, ACloseIsAnsweredAfterWhatCameBeforeIsRead) {
  Opened socket;
  EXPECT_EQ(
      socket.reply_to(masked_frame(FrameKind::binary, "last") + masked_frame(FrameKind::close, "\x03\xE9")),
      "\x88\x02\x03\xE9");
  EXPECT_EQ(socket.received, "last");
  EXPECT_EQ(socket.link->failure(), "The connection was closed.");
}

TEST(WebSocket, DestroyingItSendsAClose) {
  Opened socket;
  socket.link->write("bye");
  socket.link.reset();
  EXPECT_EQ(read_all(*socket.connection.pipe.client), "\x82\x03"s + "bye\x88\x02\x03\xE8");
}

TEST(WebSocket, BadFramesAndFloodsOfEmptyOnesEndIt) {
  std::vector<std::string> cases = {
      "\x82\x01x",
      masked_frame(FrameKind::text, "x"),
      masked_frame(FrameKind::continuation, "x"),
      masked_frame(FrameKind{0xC2}, "x"),
      masked_frame(FrameKind::ping, std::string(126, 'x')),
      masked_frame(FrameKind::binary, std::string(WebSocketLink::max_message_bytes + 1, 'x')).substr(0, 14),
      "\x82" + std::string(13, '\xFF')};
  for (const FrameKind kind : {FrameKind::ping, FrameKind::pong, FrameKind::binary}) {
    std::string& flood = cases.emplace_back();
    for (int count = 0; count < 1000; ++count) flood += masked_frame(kind, "");
  }
  for (const std::string& bytes : cases) {
    Opened socket;
    socket.reply_to(bytes);
    EXPECT_NE(socket.link->failure(), "") << testing::PrintToString(bytes.substr(0, 8));
    EXPECT_EQ(socket.received, "");
  }
}

TEST(WebSocket, WhatAFullTransportHasNotTakenArrivesOnceWhenOfferedAgain) {
  Opened socket;
  std::string sent;
  for (int number = 0; sent.size() < 1'000'000; ++number) sent += std::to_string(number);
  std::string_view rest = sent;
  std::string frames;
  for (int round = 0; round < 20; ++round) {
    rest.remove_prefix(socket.link->write(rest));
    frames += read_all(*socket.connection.pipe.client) + socket.reply_to("");
  }
  std::string payloads;
  for (std::string_view left = frames; const auto size = frame_size(left);) {
    payloads += left.substr(size->header_bytes, size->payload_bytes);
    left = left.substr(size->header_bytes + size->payload_bytes);
  }
  EXPECT_TRUE(rest.empty() && payloads == sent);
}

TEST(Identity, ASignatureGivesTheKeysFingerprintAndTheStreamMayFollowAtOnce) {
  const net::BrowserKey key = net::BrowserKey::make();
  Opened socket;
  EXPECT_EQ(socket.answer(sim::answer_with(key, own_origin), masked_frame(FrameKind::binary, "hello")),
            IdentityExchange::Status::done);
  EXPECT_EQ(socket.link->identity(), key.fingerprint());
  EXPECT_EQ(read_all(*socket.link), "hello");
}

TEST(Identity, TheVersionAloneIsAGuest) {
  Opened socket;
  EXPECT_EQ(socket.answer(sim::answer_with(std::nullopt, own_origin)), IdentityExchange::Status::done);
  EXPECT_EQ(socket.link->identity(), "");
}

TEST(Identity, AnAnswerForAnotherOriginNonceOrVersionIsRefused) {
  const net::BrowserKey key = net::BrowserKey::make();
  const sim::AnswerNonce honest = sim::answer_with(key, own_origin);
  const std::vector<sim::AnswerNonce> answers = {
      sim::answer_with(key, "https://other.test:7450"),
      [&](std::string_view /*nonce*/) { return honest(std::string(nonce_bytes, 'n')); },
      [&](std::string_view nonce) { return honest(nonce).replace(0, 1, "\x02"); },
      [&](std::string_view nonce) { return honest(nonce).substr(0, 66); },
      [&](std::string_view nonce) { return honest(nonce) + "x"; },
      [](std::string_view /*nonce*/) { return ""; }};
  for (const sim::AnswerNonce& answer : answers) {
    Opened socket;
    EXPECT_TRUE(socket.answer(answer) == IdentityExchange::Status::refused ||
                !socket.link->failure().empty());
    EXPECT_EQ(socket.link->identity(), "");
  }
}

}  // namespace
}  // namespace stackrun::web
