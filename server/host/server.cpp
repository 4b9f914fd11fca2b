#include "server/host/server.hpp"

#include <random>

#include <spdlog/spdlog.h>

#include "common/net/pipe.hpp"
#include "server/bots/bot_thread.hpp"
#include "server/levels/library.hpp"
#include "server/net/listener.hpp"
#include "server/net/loops.hpp"
#include "server/rooms/lobby.hpp"

namespace stackrun::host {
namespace {

std::uint64_t entropy() {
  thread_local std::random_device device;
  return std::uniform_int_distribution<std::uint64_t>()(device);
}

}  // namespace

struct Server::Parts {
  explicit Parts(const Options& chosen)
      : options(chosen),
        loops(chosen.threads),
        bots([this] { return dial_for_bot(); }, chosen.max_bots, entropy),
        services{.dispatcher = &loops,
                 .archive = &archive,
                 .bots = &bots.source(),
                 .levels = [this](std::string_view mode) { return levels_for(mode); },
                 .entropy = entropy,
                 .clock = net::steady_now,
                 .version = STACKRUN_VERSION,
                 .password = chosen.password,
                 .max_rooms = chosen.max_rooms,
                 .can_pause = chosen.embedded},
        lobby(services, chosen.threads),
        listener(loops.io(0), chosen.bind, chosen.port, [this](std::unique_ptr<net::Link> link) {
          lobby.accept(std::move(link), net::steady_now());
        }) {}

  net::Time work(int loop, net::Time now) {
    const net::Time deadline = lobby.hall(loop).run(now);
    return loop == 0 ? std::min(deadline, lobby.run(now)) : deadline;
  }

  std::unique_ptr<net::Link> dial_for_bot() {
    // The pipe's other end may be on any loop. A post wakes one that is idle.
    net::Pipe pipe = net::make_pipe([this] {
      for (int loop = 0; loop < loops.count(); ++loop) loops.post(loop, [] {});
    });
    loops.post(0, [this, end = std::make_shared<std::unique_ptr<net::Link>>(std::move(pipe.server))] {
      lobby.accept(std::move(*end), net::steady_now(), true);
    });
    return std::move(pipe.client);
  }

  rooms::Levels levels_for(std::string_view mode) {
    const std::scoped_lock lock(library_mutex);
    return library->for_mode(mode);
  }

  Options options;
  std::mutex library_mutex;
  std::optional<levels::Library> library;
  rooms::ForgetfulArchive archive;
  server_net::Loops loops;
  house_bots::BotThread bots;
  rooms::Services services;
  rooms::Lobby lobby;
  server_net::Listener listener;
};

Server::Server(const Options& options) : parts_(std::make_unique<Parts>(options)) {
  reload_levels();
  parts_->loops.start([parts = parts_.get()](int loop, net::Time now) { return parts->work(loop, now); });
  spdlog::info("listening on {}", address().text());
}

Server::~Server() {
  parts_->bots.stop();
  parts_->loops.stop();
  // With the threads gone, this one may touch every loop's things. Peers in passage arrive first.
  const std::string reason = "The server is shutting down.";
  for (int loop = 0; loop < 2 * parts_->loops.count(); ++loop) {
    net::asio::io_context& io = parts_->loops.io(loop % parts_->loops.count());
    io.restart();
    io.poll();
  }
  parts_->lobby.shut_down(reason);
  for (int loop = 0; loop < parts_->loops.count(); ++loop) parts_->lobby.hall(loop).shut_down(reason);
}

net::Address Server::address() const {
  const net::Tcp::endpoint endpoint = parts_->listener.endpoint();
  return {endpoint.address().to_string(), endpoint.port()};
}

std::vector<std::string> Server::reload_levels(const std::optional<platformer::Level>& extra) {
  std::vector<std::string> complaints;
  levels::Library library = levels::Library::load(parts_->options.data_dir / "levels", complaints);
  if (extra) library = library.with(*extra);
  for (const std::string& complaint : complaints) spdlog::warn("{}", complaint);
  const std::scoped_lock lock(parts_->library_mutex);
  parts_->library = std::move(library);
  return complaints;
}

}  // namespace stackrun::host
