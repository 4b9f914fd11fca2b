#include "server/host/server.hpp"

#include <random>

#include <spdlog/spdlog.h>

#include "common/levels/library.hpp"
#include "common/net/pipe.hpp"
#include "common/net/system.hpp"
#include "server/bots/bot_thread.hpp"
#include "server/host/data_folder.hpp"
#include "server/host/handshake_policy.hpp"
#include "server/host/log.hpp"
#include "server/net/event_loops.hpp"
#include "server/net/listener.hpp"
#include "server/rooms/lobby.hpp"
#include "server/store/store.hpp"

namespace stackrun::host {
namespace {

using namespace std::chrono_literals;

constexpr std::chrono::seconds loop_timeout = 3s;
/// For the goodbyes to players to be delivered before their sockets close.
constexpr std::chrono::milliseconds goodbye_timeout = 200ms;

std::uint64_t entropy() {
  thread_local std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

bool is_wildcard(const std::string& host) { return net::asio::ip::make_address(host).is_unspecified(); }

}  // namespace

struct Server::Parts {
  explicit Parts(const Options& chosen)
      : options(chosen),
        acceptor(server_net::listen_on(accept_loop.io(0), {chosen.bind, chosen.port})),
        address(server_net::address_of(acceptor)),
        folder_lock(open_data_folder(chosen.data_dir, !chosen.embedded)),
        credentials(credentials_for(chosen)),
        store(chosen.data_dir, {.replay_budget_bytes = std::int64_t{chosen.max_replay_megabytes} << 20,
                                .max_matches = chosen.max_matches,
                                .max_profiles = chosen.max_profiles}),
        loops(chosen.threads),
        bots([this] { return dial_for_bot(); }, chosen.max_bots, entropy),
        services{.dispatcher = &loops,
                 .storage = &store,
                 .bots = &bots.source(),
                 .levels = [this](std::string_view mode) { return levels_for(mode); },
                 .entropy = entropy,
                 .clock = net::steady_now,
                 .version = STACKRUN_VERSION,
                 .password = chosen.password,
                 .max_rooms = chosen.max_rooms,
                 .can_pause = chosen.embedded},
        lobby(services, chosen.threads),
        handshaker(handshake_policy_for(chosen, credentials), *services.metrics,
                   [this](std::unique_ptr<net::Link> link) { hand_to_lobby(std::move(link), false); }) {
    listener.emplace(std::move(acceptor),
                     [this](net::Tcp::socket socket) { handshaker.receive(std::move(socket)); });
  }

  net::Time work(int loop, net::Time now) {
    const net::Time deadline = lobby.shard(loop).run(now);
    return loop == 0 ? std::min(deadline, lobby.run(now)) : deadline;
  }

  void hand_to_lobby(std::unique_ptr<net::Link> link, bool house_bot) {
    const auto held = std::make_shared<std::unique_ptr<net::Link>>(std::move(link));
    loops.hand_over(
        **held, 0, [this, house_bot, held] { lobby.accept(std::move(*held), net::steady_now(), house_bot); });
  }

  std::unique_ptr<net::Link> dial_for_bot() {
    // The pipe's other end may be on any loop. A post wakes one that is idle.
    net::Pipe pipe = net::make_pipe([this] {
      for (int loop = 0; loop < loops.count(); ++loop) loops.post(loop, [] {});
    });
    hand_to_lobby(std::move(pipe.server), true);
    return std::move(pipe.client);
  }

  rooms::Levels levels_for(std::string_view mode) {
    const std::scoped_lock lock(library_mutex);
    return library->for_mode(mode);
  }

  /// Runs `task(loop)` there and waits for its result. A stuck loop may still run it later.
  template <class Task>
  static auto call_on(server_net::EventLoops& group, int loop, Task task) {
    const auto call = std::make_shared<std::packaged_task<decltype(task(loop))(int)>>(std::move(task));
    auto answer = call->get_future();
    group.post(loop, [call, loop] { (*call)(loop); });
    if (answer.wait_for(loop_timeout) != std::future_status::ready) {
      throw std::runtime_error("An event loop of the server does not answer.");
    }
    return answer.get();
  }

  /// Runs what is ready on every loop. Only once their threads are gone may this one do so.
  std::size_t poll_stopped_loops() {
    std::size_t handled = 0;
    for (int loop = 0; loop < loops.count(); ++loop) {
      loops.io(loop).restart();
      handled += loops.io(loop).poll();
    }
    return handled;
  }

  Options options;
  server_net::EventLoops accept_loop{1};  ///< Runs the listener and the handshaker.
  net::Tcp::acceptor acceptor;
  net::Address address;
  std::shared_ptr<void> folder_lock;
  std::optional<net::Credentials> credentials;
  std::mutex library_mutex;
  std::optional<levels::Library> library;
  store::Store store;
  server_net::EventLoops loops;
  house_bots::BotThread bots;
  rooms::Services services;
  rooms::Lobby lobby;
  server_net::Handshaker handshaker;
  std::optional<server_net::Listener<net::Tcp>> listener;
  std::atomic<bool> draining = false;
};

Server::Server(const Options& options) : parts_(std::make_unique<Parts>(options)) {
  reload_levels();
  parts_->loops.start([parts = parts_.get()](int loop, net::Time now) { return parts->work(loop, now); });
  parts_->accept_loop.start(
      [parts = parts_.get()](int /*loop*/, net::Time now) { return parts->handshaker.run(now); });
}

Server::~Server() {
  parts_->accept_loop.stop();
  parts_->listener.reset();
  parts_->bots.stop();
  parts_->loops.stop();
  // Peers that are between loops arrive first. One that a room refuses takes two steps.
  for (int step = 0; step < 3; ++step) parts_->poll_stopped_loops();
  const std::string reason = "The server is shutting down.";
  parts_->lobby.shut_down(reason);
  for (int loop = 0; loop < parts_->loops.count(); ++loop) parts_->lobby.shard(loop).shut_down(reason);
  const net::Time deadline = net::steady_now() + goodbye_timeout;
  while (connections() > 0 && net::steady_now() < deadline) {
    if (parts_->poll_stopped_loops() == 0) std::this_thread::sleep_for(1ms);
  }
}

net::Address Server::address() const { return parts_->address; }

std::string Server::fingerprint() const {
  return parts_->credentials ? parts_->credentials->fingerprint() : "";
}

net::Invite Server::invite(const std::string& room) const {
  net::Invite invite = local_invite();
  invite.room = room;
  // An authority's certificate may get a new key on renewal, which would spoil the invite.
  if (parts_->credentials && !parts_->credentials->self_signed()) invite.fingerprint.clear();
  if (const std::string& text = parts_->options.public_address; !text.empty()) {
    invite.address = net::Address::parse(text, address().port);
  } else if (is_wildcard(address().host)) {
    const std::vector<std::string> hosts = net::local_addresses();
    if (!hosts.empty()) invite.address.host = hosts.front();
  }
  return invite;
}

net::Invite Server::local_invite() const {
  net::Invite invite{.address = address(), .fingerprint = fingerprint()};
  if (is_wildcard(invite.address.host)) invite.address.host = "127.0.0.1";
  return invite;
}

std::vector<std::string> Server::reload_levels(const std::optional<levels::LoadedMap>& extra) {
  std::vector<std::string> complaints;
  levels::Library library = levels::Library::load(parts_->options.data_dir / "levels", complaints);
  if (extra) library = library.with(*extra);
  for (const std::string& complaint : complaints) spdlog::warn("{}", complaint);
  const std::scoped_lock lock(parts_->library_mutex);
  parts_->library = std::move(library);
  return complaints;
}

std::vector<rooms::OnlinePlayer> Server::execute(const rooms::AdminAction& action) {
  rooms::Lobby& lobby = parts_->lobby;
  auto reached =
      Parts::call_on(parts_->loops, 0, [&lobby, action](int /*loop*/) { return lobby.execute(action); });
  for (int index = 0; index < parts_->loops.count(); ++index) {
    const auto more = Parts::call_on(
        parts_->loops, index, [&lobby, action](int loop) { return lobby.shard(loop).execute(action); });
    reached.insert(reached.end(), more.begin(), more.end());
  }
  return reached;
}

std::vector<pb::RoomSummary> Server::room_summaries() {
  std::vector<pb::RoomSummary> all;
  for (int index = 0; index < parts_->loops.count(); ++index) {
    const auto more = Parts::call_on(
        parts_->loops, index, [&lobby = parts_->lobby](int loop) { return lobby.shard(loop).summaries(); });
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
}

std::string Server::open_room(const std::string& mode, std::chrono::seconds empty_timeout) {
  const rooms::RoomSpec spec = rooms::kept_room(rooms::GameChoice(mode, parts_->services), empty_timeout);
  return Parts::call_on(parts_->loops, 0, [&lobby = parts_->lobby, spec](int /*loop*/) {
    return lobby.open_room(spec, net::steady_now());
  });
}

void Server::drain() {
  parts_->draining = true;
  for (int index = 0; index < parts_->loops.count(); ++index) {
    Parts::call_on(parts_->loops, index, [&lobby = parts_->lobby](int loop) {
      if (loop == 0) lobby.drain();
      lobby.shard(loop).drain();
    });
  }
}

bool Server::draining() const { return parts_->draining; }

void Server::check_health() {
  for (server_net::EventLoops* group : {&parts_->accept_loop, &parts_->loops}) {
    for (int index = 0; index < group->count(); ++index) Parts::call_on(*group, index, [](int /*loop*/) {});
  }
}

int Server::connections() const { return parts_->handshaker.connections(); }

const rooms::Metrics& Server::metrics() const { return *parts_->services.metrics; }

store::Store& Server::store() { return parts_->store; }

}  // namespace stackrun::host
