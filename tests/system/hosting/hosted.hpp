// The real server program on loopback, and clients that speak to it message by message.
#pragma once

#include <deque>

#include <gmock/gmock.h>

#include "common/net/network.hpp"
#include "common/net/tcp_link.hpp"
#include "common/wire/channel.hpp"
#include "proto/wire.pb.h"
#include "tests/support/process/process.hpp"

namespace stackrun {

inline const std::string server_program = STACKRUN_BIN_DIR "/stackrun-server";
inline const std::string sim_program = STACKRUN_BIN_DIR "/stackrun-sim";

struct Visit {
  std::string name = "Ann";
  std::string from = "127.0.0.1";  ///< Any address of the loopback network.
  std::optional<net::Credentials> identity;
  bool tls = true;
  std::string password;
  std::uint16_t port = 0;  ///< 0 for the server's own.
};

/// Pings, and otherwise only says what a test tells it to.
struct Client {
  Client(std::unique_ptr<net::Link> link, const Visit& visit);

  void send(const std::function<void(pb::ClientMessage&)>& fill);
  void update();
  bool ended() const { return !channel.link().failure().empty(); }

  wire::Channel channel;
  bool frozen = false;  ///< As if its network had gone: it neither reads nor writes.
  bool welcomed = false;
  std::string room;
  std::string last_words;  ///< The server's goodbye, or else why the link ended.
  std::string heard;       ///< Chat and refusals, one to a line.
  net::Time next_ping{};
};

struct Outcome {
  int exit_code = 0;
  std::string output;
};

class Hosted : public testing::Test {
 protected:
  /// The command line for a server on this test's data folder. Later words beat earlier ones.
  Words server_with(const Words& more) const;
  void start(const Words& more = {}, const Confinement& confinement = {});
  /// Sends SIGTERM and gives the exit code.
  int stop();
  Outcome run(const Words& words, const Confinement& confinement = {});
  Outcome admin(Words words);

  std::unique_ptr<net::TcpLink> dial(std::uint16_t to, const std::string& from = "127.0.0.1");
  std::unique_ptr<net::Link> open_link(const Visit& visit);
  Client& connect(const Visit& visit = {});
  /// Connects, and waits to be welcomed or turned away.
  Client& arrive(const Visit& visit = {});
  /// Makes a room with the first, and brings in the second.
  void share_room(Client& host, Client& guest);
  /// The whole response.
  std::string http_get(const std::string& target);
  long metric(const std::string& name);

  /// Keeps the clients going meanwhile. Throws if it takes far too long.
  void wait_until(const std::function<bool()>& done);
  void wait(net::Time time);

  ScratchFolder folder;
  std::string data_dir = folder / "data";
  net::asio::io_context loop;
  std::optional<Process> server;
  std::uint16_t port = 0;
  std::uint16_t http_port = 0;
  std::deque<Client> clients;
};

pb::ClientMessage hello_from(const Visit& visit);
inline net::Credentials new_identity() { return net::Credentials::make(net::Credentials::Role::player); }

}  // namespace stackrun
