#include "server/host/server.hpp"

#include <future>
#include <random>

#include <spdlog/spdlog.h>

#include "common/levels/library.hpp"
#include "common/net/pipe.hpp"
#include "common/net/sockets/system.hpp"
#include "server/bots/bot_thread.hpp"
#include "server/host/certificate.hpp"
#include "server/host/data_folder.hpp"
#include "server/host/handshake_policy.hpp"
#include "server/host/site.hpp"
#include "server/host/system.hpp"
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

store::Options store_options_for(const Options& options) {
  return {.replay_budget_bytes = std::int64_t{options.max_replay_megabytes} << 20,
          .max_matches = options.max_matches,
          .max_profiles = options.max_profiles};
}

store::Store open_store(const Options& options) {
  if (!options.embedded) check_for_lost_database(options.data_dir);
  return store::Store(options.data_dir, store_options_for(options));
}

std::vector<std::string> log_warnings(std::vector<std::string> warnings) {
  for (const std::string& warning : warnings) spdlog::warn("{}", warning);
  return warnings;
}

template <class Item>
std::vector<Item> concatenate(const std::vector<std::vector<Item>>& lists) {
  std::vector<Item> all;
  for (const std::vector<Item>& list : lists) all.insert(all.end(), list.begin(), list.end());
  return all;
}

/// Posts `task(loop)` there. A stuck loop may still run it after the caller has given up.
template <class Task>
auto post_call(server_net::EventLoops& group, int loop, Task task) {
  const auto call = std::make_shared<std::packaged_task<decltype(task(loop))(int)>>(std::move(task));
  auto answer = call->get_future();
  group.post(loop, [call, loop] { (*call)(loop); });
  return answer;
}

template <class Result>
Result wait_for_loop(std::future<Result> answer) {
  if (answer.wait_for(loop_timeout) != std::future_status::ready) {
    throw std::runtime_error("An event loop of the server does not answer.");
  }
  return answer.get();
}

/// Gives the results, if the task has any. One stuck loop does not keep the task from the others.
template <class Task>
auto call_on_every_loop(server_net::EventLoops& group, const Task& task) {
  using Result = decltype(task(0));
  std::vector<std::future<Result>> answers(group.count());
  for (int loop = 0; loop < group.count(); ++loop) answers[loop] = post_call(group, loop, task);
  if constexpr (std::is_void_v<Result>) {
    for (auto& answer : answers) wait_for_loop(std::move(answer));
  } else {
    std::vector<Result> results;
    results.reserve(answers.size());
    for (auto& answer : answers) results.push_back(wait_for_loop(std::move(answer)));
    return results;
  }
}

}  // namespace

struct Server::Parts {
  explicit Parts(const Options& chosen)
      : options(chosen),
        site(load_site(chosen)),
        acceptor(server_net::listen_on(accept_loop.io(0), {chosen.bind, chosen.port})),
        address(server_net::address_of(acceptor)),
        folder_lock(open_data_folder(chosen.data_dir, !chosen.embedded)),
        store(open_store(chosen)),
        credentials(load_or_make_credentials(chosen, store.profile_count() > 0)),
        loops(chosen.threads),
        services{.dispatcher = &loops,
                 .storage = &store,
                 .levels = [this] { return current_levels(); },
                 .entropy = entropy,
                 .clock = net::steady_now,
                 .version = STACKRUN_VERSION,
                 .can_pause = chosen.embedded},
        bots([this] { return dial_for_bot(); }, services, chosen.max_bots),
        lobby(services, chosen.threads),
        handshaker(handshake_policy_for(chosen, credentials, site), services,
                   [this](std::unique_ptr<net::Link> link) { hand_to_lobby(std::move(link), false); }) {
    services.bots = &bots.source();
    set_lobby_options(chosen, *site);
    set_share_limits();
    listener.emplace(std::move(acceptor),
                     [this](net::Tcp::socket socket) { handshaker.receive(std::move(socket)); });
  }

  /// Only on loop 0, once that runs.
  void set_lobby_options(const Options& chosen, const web::Site& offered) {
    services.password = chosen.password;
    services.max_rooms = chosen.max_rooms;
    services.serves_page = !offered.page.empty();
    services.web_address = offered.web_address;
  }

  void set_share_limits() const {
    services.shares->set_limits({options.max_per_address, options.max_bots, !options.embedded});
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

  rooms::LevelCatalogPtr current_levels() {
    const std::scoped_lock lock(catalog_mutex);
    return catalog;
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
  std::shared_ptr<const web::Site> site;
  server_net::EventLoops accept_loop{1};  ///< Runs the listener and the handshaker.
  net::Tcp::acceptor acceptor;
  net::Address address;
  std::shared_ptr<void> folder_lock;
  store::Store store;
  std::optional<net::Credentials> credentials;
  std::mutex catalog_mutex;
  rooms::LevelCatalogPtr catalog;
  server_net::EventLoops loops;
  rooms::Services services;
  house_bots::BotThread bots;
  rooms::Lobby lobby;
  server_net::Handshaker handshaker;
  std::optional<server_net::Listener<net::Tcp>> listener;
  std::atomic<bool> draining = false;
};

Server::Server(const Options& options) : parts_(std::make_unique<Parts>(options)) {
  log_warnings(certificate_warnings(options, parts_->credentials));
  reload_levels();
  parts_->loops.start([parts = parts_.get()](int loop, net::Time now) { return parts->work(loop, now); });
  parts_->accept_loop.start(
      [parts = parts_.get()](int /*loop*/, net::Time now) { return parts->handshaker.run(now); });
}

Server::~Server() {
  parts_->bots.request_stop();
  parts_->accept_loop.stop();
  parts_->listener.reset();
  parts_->loops.stop();
  // Peers that are between loops arrive first. One that a room refuses takes two steps.
  for (int step = 0; step < 3; ++step) parts_->poll_stopped_loops();
  const std::string reason = std::string(parts_->options.embedded ? "The host has closed the game."
                                                                  : "The server is shutting down.") +
                             " A running match ends with no result, and finished runs are saved.";
  parts_->lobby.shut_down(reason);
  for (int loop = 0; loop < parts_->loops.count(); ++loop) parts_->lobby.shard(loop).shut_down(reason);
  const net::Time deadline = net::steady_now() + goodbye_timeout;
  while (connections() > 0 && net::steady_now() < deadline) {
    if (parts_->poll_stopped_loops() == 0) std::this_thread::sleep_for(1ms);
  }
  // Last, so that a bot that is still thinking delays no save.
  parts_->bots.stop();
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

std::string Server::web_origin() const {
  const Options& options = parts_->options;
  if (parts_->site->page.empty()) return {};
  if (!options.web_address.empty()) return options.web_address;
  net::Address reached = invite().address;
  // The machine that runs a container reaches it through a published port.
  if (options.public_address.empty() && is_wildcard(address().host) && is_in_container())
    reached.host = "localhost";
  return (options.tls ? "https://" : "http://") + reached.text();
}

std::string Server::web_link(const std::string& room) const {
  const std::string origin = web_origin();
  return origin.empty() ? "" : invite(room).web_link(origin);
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
  auto catalog = std::make_shared<const rooms::LevelCatalog>(
      [&](std::string_view mode) { return library.for_mode(mode); });
  {
    const std::scoped_lock lock(parts_->catalog_mutex);
    parts_->catalog.swap(catalog);
  }
  return log_warnings(std::move(complaints));
}

std::vector<std::string> Server::reload(const Options& options) {
  Parts& parts = *parts_;
  // What can fail comes first.
  std::optional<net::Credentials> credentials = load_credentials(options);
  const std::shared_ptr<const web::Site> site = load_site(options);
  server_net::Handshaker::Policy policy = handshake_policy_for(options, credentials, site);
  const std::vector<std::string> complaints = reload_levels();

  parts.options = options;
  parts.site = site;
  parts.credentials = std::move(credentials);
  parts.accept_loop.post(0, [&parts, policy = std::move(policy)] { parts.handshaker.set_policy(policy); });
  parts.loops.post(0, [&parts, options, site] { parts.set_lobby_options(options, *site); });
  parts.set_share_limits();
  parts.bots.set_max_bots(options.max_bots);
  parts.store.set_limits(store_options_for(options));
  return concatenate<std::string>(
      {complaints, log_warnings(certificate_warnings(options, parts.credentials))});
}

std::vector<rooms::OnlinePlayer> Server::execute(const rooms::AdminAction& action) {
  rooms::Lobby& lobby = parts_->lobby;
  // The lobby goes first, so that somebody on the way from there to a room is not missed.
  const auto in_lobby = wait_for_loop(
      post_call(parts_->loops, 0, [&lobby, action](int /*loop*/) { return lobby.execute(action); }));
  auto reached = call_on_every_loop(parts_->loops,
                                    [&lobby, action](int loop) { return lobby.shard(loop).execute(action); });
  reached.insert(reached.begin(), in_lobby);
  return concatenate(reached);
}

std::vector<pb::RoomSummary> Server::room_summaries() {
  return concatenate(call_on_every_loop(
      parts_->loops, [&lobby = parts_->lobby](int loop) { return lobby.shard(loop).summaries(); }));
}

std::string Server::open_room(const std::string& mode, std::chrono::seconds empty_timeout) {
  const rooms::RoomSpec spec = rooms::kept_room(rooms::GameChoice(mode, parts_->services), empty_timeout);
  return wait_for_loop(post_call(parts_->loops, 0, [&lobby = parts_->lobby, spec](int /*loop*/) {
    return lobby.open_room(spec, net::steady_now());
  }));
}

bool Server::close_room(const std::string& code, const std::string& reason) {
  const std::vector<bool> closed =
      call_on_every_loop(parts_->loops, [&lobby = parts_->lobby, code, reason](int loop) {
        return lobby.shard(loop).close_room(code, reason);
      });
  return std::ranges::count(closed, true) > 0;
}

void Server::set_draining(bool draining) {
  parts_->draining = draining;
  call_on_every_loop(parts_->loops, [&lobby = parts_->lobby, draining](int loop) {
    if (loop == 0) lobby.set_draining(draining);
    lobby.shard(loop).set_draining(draining);
  });
}

bool Server::draining() const { return parts_->draining; }

void Server::stop_matches() {
  call_on_every_loop(parts_->loops, [&lobby = parts_->lobby](int loop) { lobby.shard(loop).stop_matches(); });
}

void Server::check_health() {
  for (server_net::EventLoops* group : {&parts_->accept_loop, &parts_->loops}) {
    call_on_every_loop(*group, [](int /*loop*/) {});
  }
}

int Server::connections() const { return parts_->handshaker.connections(); }

const rooms::Metrics& Server::metrics() const { return *parts_->services.metrics; }

store::Store& Server::store() { return parts_->store; }

}  // namespace stackrun::host
