// A test fixture that runs the real server program on loopback, and clients that send it raw messages.
#pragma once

#include <deque>

#include <gmock/gmock.h>

#include "common/net/sockets/network.hpp"
#include "common/net/sockets/tcp_link.hpp"
#include "common/wire/channel.hpp"
#include "proto/wire.pb.h"
#include "tests/support/process/test_process.hpp"

namespace stackrun {

inline const std::string server_program = STACKRUN_BIN_DIR "/stackrun-server";
inline const std::string sim_program = STACKRUN_BIN_DIR "/stackrun-sim";

struct ClientOptions {
  std::string name = "Ann";
  std::string from = "127.0.0.1";  ///< Any address of the loopback network.
  std::optional<net::Credentials> identity;
  bool tls = true;
  std::string password;
  std::uint16_t port = 0;  ///< 0 for the server's own.
};

/// Sends keepalive pings, and otherwise only what a test gives it.
struct TestClient {
  TestClient(std::unique_ptr<net::Link> link, const ClientOptions& options);

  void send(const std::function<void(pb::ClientMessage&)>& fill);
  void take_seat() {
    send([](pb::ClientMessage& message) { message.mutable_seats()->add_seats(); });
  }
  void update();
  bool ended() const { return !channel.link().failure().empty(); }

  wire::Channel channel;
  bool frozen = false;  ///< As if its network had gone: it neither reads nor writes.
  bool welcomed = false;
  std::string name;  ///< As the server gave it.
  std::string room;
  pb::RoomState room_state;
  std::string close_reason;  ///< The server's goodbye, or else why the link ended.
  std::string notices;       ///< Chat, refusals and why it left a room, one to a line.
  std::deque<pb::Answer> answers;
  net::Time next_ping{};
};

struct ProgramResult {
  int exit_code = 0;
  std::string output;
};

class ServerTest : public testing::Test {
 protected:
  /// The command line for a server on this test's data folder. Later options override earlier ones.
  CommandLine server_command(const CommandLine& more) const;
  void start(const CommandLine& more = {}, const ProcessOptions& options = {});
  /// Sends SIGTERM and gives the exit code.
  int stop();
  ProgramResult run(const CommandLine& command, const ProcessOptions& options = {});
  ProgramResult admin(CommandLine command);

  std::unique_ptr<net::TcpLink> dial(std::uint16_t to, const std::string& from = "127.0.0.1");
  std::unique_ptr<net::Link> open_link(const ClientOptions& options);
  TestClient& connect(const ClientOptions& options = {});
  /// Connects, and waits to be welcomed or turned away.
  TestClient& sign_in(const ClientOptions& options = {});
  void create_room(TestClient& host, const std::string& mode);
  /// Makes a room with the first, and brings in the second.
  void share_room(TestClient& host, TestClient& joiner);
  /// Waits for the answer. Throws if the query is refused or fails.
  pb::Answer ask(TestClient& client, const std::function<void(pb::Query&)>& fill);
  /// The whole response.
  std::string http_get(const std::string& target);
  long metric(const std::string& name);

  /// Waits for a line of the server's log, which a thread of its own writes.
  void wait_for_log(const std::string& part);
  /// Keeps the clients going meanwhile. Throws after `wait_timeout`.
  void wait_until(const std::function<bool()>& done);
  void wait(net::Time time);

  net::Time wait_timeout = std::chrono::seconds(45);
  ScratchFolder folder;
  std::string data_dir = folder / "data";
  net::asio::io_context loop;
  std::optional<TestProcess> server;
  std::uint16_t port = 0;
  std::uint16_t http_port = 0;
  std::deque<TestClient> clients;
};

pb::ClientMessage hello_from(const ClientOptions& options);
inline net::Credentials new_identity() { return net::Credentials::make(net::Credentials::Role::player); }

}  // namespace stackrun
