#include "tests/system/hosting/hosted.hpp"

#include <csignal>

#include "common/modes/referee.hpp"
#include "common/net/tls_link.hpp"
#include "common/wire/protocol.hpp"
#include "common/wire/versions.hpp"

namespace stackrun {
namespace {

using namespace std::chrono_literals;

constexpr net::Time patience = 45s;
constexpr net::Time ping_interval = 200ms;

/// Gives 0 if `mark` is not there.
long number_after(const std::string& text, const std::string& mark) {
  const std::size_t found = text.find(mark);
  return found == std::string::npos ? 0 : std::stol(text.substr(found + mark.size()));
}

}  // namespace

pb::ClientMessage hello_from(const Visit& visit) {
  pb::ClientMessage message;
  wire::state_versions(*message.mutable_hello());
  message.mutable_hello()->set_name(visit.name);
  message.mutable_hello()->set_password(visit.password);
  return message;
}

Client::Client(std::unique_ptr<net::Link> link, const Visit& visit)
    : channel(std::move(link), wire::max_server_frame_bytes) {
  channel.send(hello_from(visit));
}

void Client::send(const std::function<void(pb::ClientMessage&)>& fill) {
  pb::ClientMessage message;
  fill(message);
  channel.send(message);
}

void Client::update() {
  if (frozen || ended()) return;
  for (pb::ServerMessage message; channel.receive(message);) {
    welcomed = welcomed || message.has_welcome();
    if (message.has_entered()) room = message.entered().code();
    if (message.has_goodbye()) last_words = message.goodbye();
    if (message.has_refusal()) heard += message.refusal() + "\n";
    if (message.has_chat()) heard += message.chat().text() + "\n";
  }
  if (net::steady_now() >= next_ping) {
    next_ping = net::steady_now() + ping_interval;
    send([](pb::ClientMessage& message) { message.set_ping(1); });
  }
  channel.flush();
  if (last_words.empty()) last_words = channel.link().failure();
}

Words Hosted::server_with(const Words& more) const {
  Words words = {server_program,  "--bind=127.0.0.1", "--port=0",
                 "--http-port=0", "--threads=2",      "--data-dir=" + data_dir};
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

void Hosted::start(const Words& more, const Confinement& confinement) {
  server.emplace(server_with(more), confinement);
  wait_until([&] {
    if (server->exit_code()) throw std::runtime_error("The server did not start: " + server->output());
    port = number_after(server->output(), "listening on 127.0.0.1:");
    return port != 0;
  });
  http_port = number_after(server->output(), "http://127.0.0.1:");
}

int Hosted::stop() {
  kill(server->id(), SIGTERM);
  wait_until([&] { return server->exit_code().has_value(); });
  return *server->exit_code();
}

Outcome Hosted::run(const Words& words, const Confinement& confinement) {
  Process process(words, confinement);
  wait_until([&] { return process.exit_code().has_value(); });
  return {*process.exit_code(), process.output()};
}

Outcome Hosted::admin(Words words) {
  words.insert(words.begin(), "admin");
  return run(server_with(words));
}

std::unique_ptr<net::TcpLink> Hosted::dial(std::uint16_t to, const std::string& from) {
  net::Tcp::socket socket(loop, {net::asio::ip::make_address(from), 0});
  socket.connect({net::asio::ip::address_v4::loopback(), to});
  return std::make_unique<net::TcpLink>(std::move(socket));
}

std::unique_ptr<net::Link> Hosted::open_link(const Visit& visit) {
  std::unique_ptr<net::TcpLink> socket = dial(visit.port == 0 ? port : visit.port, visit.from);
  if (!visit.tls) return socket;
  return std::make_unique<net::TlsLink>(std::move(socket), net::TlsContext::for_client(visit.identity),
                                        net::Address{"127.0.0.1", port}, net::Trust::anyone());
}

Client& Hosted::connect(const Visit& visit) { return clients.emplace_back(open_link(visit), visit); }

Client& Hosted::arrive(const Visit& visit) {
  Client& client = connect(visit);
  wait_until([&] { return client.welcomed || !client.last_words.empty(); });
  return client;
}

void Hosted::share_room(Client& host, Client& guest) {
  host.send([](pb::ClientMessage& message) {
    message.mutable_enter()->mutable_create()->mutable_game()->set_mode("versus");
  });
  wait_until([&] { return !host.room.empty(); });
  guest.send([&](pb::ClientMessage& message) { message.mutable_enter()->set_code(host.room); });
  wait_until([&] { return !guest.room.empty(); });
}

std::string Hosted::http_get(const std::string& target) {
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

long Hosted::metric(const std::string& name) {
  return number_after(http_get("/metrics"), "\nstackrun_" + name + " ");
}

void Hosted::wait_until(const std::function<bool()>& done) {
  const auto keep_waiting = net::asio::make_work_guard(loop);
  loop.restart();
  for (const net::Time end = net::steady_now() + patience; !done();) {
    if (net::steady_now() > end) {
      throw std::runtime_error("It did not happen in time. The log:\n" + (server ? server->output() : ""));
    }
    loop.run_for(2ms);
    for (Client& client : clients) client.update();
  }
}

void Hosted::wait(net::Time time) {
  const net::Time end = net::steady_now() + time;
  wait_until([&] { return net::steady_now() >= end; });
}

}  // namespace stackrun
