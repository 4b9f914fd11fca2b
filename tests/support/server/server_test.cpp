#include "tests/support/server/server_test.hpp"

#include <csignal>

#include "common/modes/referee.hpp"
#include "common/net/sockets/tls_link.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/versions.hpp"

namespace stackrun {
namespace {

using namespace std::chrono_literals;

constexpr net::Time ping_interval = 200ms;

/// Gives 0 if `mark` is not there.
long number_after(const std::string& text, const std::string& mark) {
  const std::size_t found = text.find(mark);
  return found == std::string::npos ? 0 : std::stol(text.substr(found + mark.size()));
}

}  // namespace

pb::ClientMessage hello_from(const ClientOptions& options) {
  pb::ClientMessage message;
  wire::state_versions(*message.mutable_hello());
  message.mutable_hello()->set_name(options.name);
  message.mutable_hello()->set_password(options.password);
  return message;
}

TestClient::TestClient(std::unique_ptr<net::Link> link, const ClientOptions& options)
    : channel(std::move(link), wire::max_server_frame_bytes) {
  channel.send(hello_from(options));
}

void TestClient::send(const std::function<void(pb::ClientMessage&)>& fill) {
  pb::ClientMessage message;
  fill(message);
  channel.send(message);
}

void TestClient::update() {
  if (frozen || ended()) return;
  for (pb::ServerMessage message; channel.receive(message);) {
    welcomed = welcomed || message.has_welcome();
    if (message.has_welcome()) name = message.welcome().name();
    if (message.has_answer()) answers.push_back(message.answer());
    if (message.has_entered()) room = message.entered().code();
    if (message.has_room()) room_state = message.room();
    if (message.has_goodbye()) close_reason = message.goodbye();
    if (message.has_refusal()) notices += message.refusal() + "\n";
    if (!message.left().empty()) notices += message.left() + "\n";
    if (message.has_chat()) notices += message.chat().text() + "\n";
  }
  if (net::steady_now() >= next_ping) {
    next_ping = net::steady_now() + ping_interval;
    send([](pb::ClientMessage& message) { message.set_ping(1); });
  }
  channel.flush();
  if (close_reason.empty()) close_reason = channel.link().failure();
}

CommandLine ServerTest::server_command(const CommandLine& more) const {
  CommandLine command = {server_program,  "--bind=127.0.0.1", "--port=0",
                         "--http-port=0", "--threads=2",      "--data-dir=" + data_dir};
  command.insert(command.end(), more.begin(), more.end());
  return command;
}

void ServerTest::start(const CommandLine& more, const ProcessOptions& options) {
  server.emplace(server_command(more), options);
  wait_until([&] {
    if (server->exit_code()) throw std::runtime_error("The server did not start: " + server->output());
    port = number_after(server->output(), "listening on 127.0.0.1:");
    return port != 0;
  });
  http_port = number_after(server->output(), "http://127.0.0.1:");
}

int ServerTest::stop() {
  kill(server->id(), SIGTERM);
  wait_until([&] { return server->exit_code().has_value(); });
  return *server->exit_code();
}

ProgramResult ServerTest::run(const CommandLine& command, const ProcessOptions& options) {
  TestProcess process(command, options);
  wait_until([&] { return process.exit_code().has_value(); });
  return {*process.exit_code(), process.output()};
}

ProgramResult ServerTest::admin(CommandLine command) {
  command.insert(command.begin(), "admin");
  return run(server_command(command));
}

std::unique_ptr<net::TcpLink> ServerTest::dial(std::uint16_t to, const std::string& from) {
  net::Tcp::socket socket(loop, {net::asio::ip::make_address(from), 0});
  socket.connect({net::asio::ip::address_v4::loopback(), to});
  return std::make_unique<net::TcpLink>(std::move(socket));
}

std::unique_ptr<net::Link> ServerTest::open_link(const ClientOptions& options) {
  std::unique_ptr<net::TcpLink> socket = dial(options.port == 0 ? port : options.port, options.from);
  if (!options.tls) return socket;
  return std::make_unique<net::TlsLink>(std::move(socket), net::TlsContext::for_client(options.identity),
                                        net::Address{"127.0.0.1", port}, net::Trust::accept_any());
}

TestClient& ServerTest::connect(const ClientOptions& options) {
  return clients.emplace_back(open_link(options), options);
}

TestClient& ServerTest::sign_in(const ClientOptions& options) {
  TestClient& client = connect(options);
  wait_until([&] { return client.welcomed || !client.close_reason.empty(); });
  return client;
}

void ServerTest::create_room(TestClient& host, const std::string& mode) {
  host.send([&](pb::ClientMessage& message) {
    message.mutable_enter()->mutable_create()->mutable_game()->set_mode(mode);
  });
  wait_until([&] { return !host.room.empty(); });
}

void ServerTest::share_room(TestClient& host, TestClient& joiner) {
  create_room(host, "versus");
  joiner.send([&](pb::ClientMessage& message) { message.mutable_enter()->set_code(host.room); });
  wait_until([&] { return !joiner.room.empty(); });
}

pb::Answer ServerTest::ask(TestClient& client, const std::function<void(pb::Query&)>& fill) {
  const std::size_t notices_before = client.notices.size();
  client.send([&](pb::ClientMessage& message) { fill(*message.mutable_query()); });
  wait_until(
      [&] { return !client.answers.empty() || client.notices.size() > notices_before || client.ended(); });
  if (client.answers.empty()) throw std::runtime_error("No answer: " + client.notices + client.close_reason);
  pb::Answer answer = std::move(client.answers.front());
  client.answers.pop_front();
  if (answer.has_failure()) throw std::runtime_error(answer.failure());
  return answer;
}

std::string ServerTest::http_get(const std::string& target) {
  const std::unique_ptr<net::Link> link = dial(http_port);
  link->write("GET " + target + " HTTP/1.1\r\nHost: test\r\n\r\n");
  std::string response;
  wait_until([&] {
    std::array<char, 4096> buffer{};
    while (const std::size_t count = link->read(buffer)) response.append(buffer.data(), count);
    return !link->failure().empty();
  });
  return response;
}

long ServerTest::metric(const std::string& name) {
  return number_after(http_get("/metrics"), "\nstackrun_" + name + " ");
}

void ServerTest::wait_until(const std::function<bool()>& done) {
  const auto keep_waiting = net::asio::make_work_guard(loop);
  loop.restart();
  for (const net::Time end = net::steady_now() + wait_timeout; !done();) {
    if (net::steady_now() > end) {
      throw std::runtime_error("It did not happen in time. The log:\n" + (server ? server->output() : ""));
    }
    loop.run_for(2ms);
    for (TestClient& client : clients) client.update();
  }
}

void ServerTest::wait_for_log(const std::string& part) {
  wait_until([&] { return server->output().find(part) != std::string::npos; });
}

void ServerTest::wait(net::Time time) {
  const net::Time end = net::steady_now() + time;
  wait_until([&] { return net::steady_now() >= end; });
}

}  // namespace stackrun
