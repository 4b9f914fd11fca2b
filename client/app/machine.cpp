#include "client/app/machine.hpp"

#include <iostream>

#include <spdlog/spdlog.h>

#include "client/platform/system.hpp"
#include "common/net/system.hpp"
#include "common/wire/text.hpp"
#include "server/host/server.hpp"

namespace stackrun::app {

using platform::config_folder;
using platform::data_folder;
using screens::Route;

Machine::Machine(const Launch& launch, platform::Window& window) : launch_(launch), window_(window) {
  spdlog::set_level(launch.verbose ? spdlog::level::info : spdlog::level::warn);
}

Route Machine::route_to(const net::Invite& server, bool tls, const std::filesystem::path& known_servers) {
  net::DialOptions options{.tls = tls,
                           .trust = std::make_shared<net::Trust>(known_servers, server.fingerprint)};
  if (tls) options.identity = net::Credentials::load_or_make(identity_file(), net::Credentials::Role::player);
  return {network_.dialer(server.address, options), options.trust};
}

Route Machine::reach(const net::Invite& server) {
  Route route = route_to(server, launch_.tls, config_folder() / "known_servers.txt");
  route.addresses = {server.address};
  return route;
}

Route Machine::embed(const std::string& bind, std::uint16_t port, bool tls) {
  const auto server = std::make_shared<host::Server>(
      host::Options{.bind = bind, .port = port, .data_dir = data_folder(), .tls = tls, .embedded = true});
  if (extra_level_) server->reload_levels(extra_level_);
  library_.reset();
  Route route = route_to(server->local_invite(), tls, {});
  route.addresses = {server->invite().address};
  route.embedded = server;
  return route;
}

Route Machine::play_alone() {
  // Always with TLS, because records belong to the key that it proves.
  Route route = embed("127.0.0.1", 0, true);
  route.addresses.clear();
  return route;
}

Route Machine::host() {
  Route route;
  try {
    route = embed(launch_.bind, launch_.port, launch_.tls);
  } catch (const std::runtime_error&) {
    // Another server may have the usual port. Any other cause comes again, and is then reported.
    route = embed(launch_.bind, 0, launch_.tls);
  }
  const net::Address first = route.addresses.front();
  for (const std::string& address : net::local_addresses()) {
    if (launch_.bind == "all" && address != first.host) route.addresses.push_back({address, first.port});
  }
  return route;
}

std::vector<std::shared_ptr<const platformer::Level>> Machine::levels(std::string_view mode) {
  std::vector<std::string> complaints;  // The embedded server logs them.
  if (!library_) library_ = levels::Library::load(data_folder() / "levels", complaints);
  return library_->for_mode(mode);
}

std::filesystem::path Machine::identity_file() const { return config_folder() / "identity.pem"; }
std::filesystem::path Machine::replay_folder() const { return data_folder() / "saved-replays"; }

void Machine::log(std::string_view line) {
  if (launch_.verbose) std::cout << "stackrun: " + wire::clean_text(line, 1000) + '\n' << std::flush;
}

}  // namespace stackrun::app
