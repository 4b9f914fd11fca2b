#include "client/app/desktop_services.hpp"

#include <iostream>

#include <spdlog/spdlog.h>

#include "client/platform/desktop/system.hpp"
#include "common/net/sockets/system.hpp"
#include "common/text/clean.hpp"
#include "server/host/server.hpp"

namespace stackrun::app {

using platform::config_folder;
using platform::data_folder;
using screens::ServerEndpoint;

DesktopServices::DesktopServices(const LaunchOptions& launch, platform::Window& window)
    : launch_(launch), window_(window) {
  spdlog::set_level(launch.verbose ? spdlog::level::info : spdlog::level::warn);
}

ServerEndpoint DesktopServices::endpoint_for(const net::Invite& server, bool tls,
                                             const std::filesystem::path& known_servers) {
  net::DialOptions options{.tls = tls,
                           .trust = std::make_shared<net::Trust>(known_servers, server.fingerprint)};
  if (tls) options.identity = net::Credentials::load_or_make(path(), net::Credentials::Role::player);
  return {network_.dialer(server.address, options), options.trust};
}

ServerEndpoint DesktopServices::remote_server(const net::Invite& server) {
  ServerEndpoint endpoint = endpoint_for(server, launch_.tls, config_folder() / "known_servers.txt");
  endpoint.addresses = {server.address};
  return endpoint;
}

ServerEndpoint DesktopServices::start_embedded_server(const std::string& bind, std::uint16_t port, bool tls) {
  const auto server = std::make_shared<host::Server>(
      host::Options{.bind = bind, .port = port, .data_dir = data_folder(), .tls = tls, .embedded = true});
  if (extra_level_) server->reload_levels(extra_level_);
  library_.reset();
  ServerEndpoint endpoint = endpoint_for(server->local_invite(), tls, {});
  endpoint.addresses = {server->invite().address};
  endpoint.embedded = server;
  return endpoint;
}

ServerEndpoint DesktopServices::start_solo_server() {
  // Always with TLS, because records belong to the key that it proves.
  ServerEndpoint endpoint = start_embedded_server("127.0.0.1", 0, true);
  endpoint.addresses.clear();
  return endpoint;
}

ServerEndpoint DesktopServices::start_host_server() {
  ServerEndpoint endpoint;
  try {
    endpoint = start_embedded_server(launch_.bind, launch_.port, launch_.tls);
  } catch (const std::runtime_error&) {
    // Another server may have the usual port. Any other cause comes again, and is then reported.
    endpoint = start_embedded_server(launch_.bind, 0, launch_.tls);
  }
  const net::Address first = endpoint.addresses.front();
  for (const std::string& address : net::local_addresses()) {
    if (launch_.bind == "all" && address != first.host) endpoint.addresses.push_back({address, first.port});
  }
  return endpoint;
}

std::vector<std::shared_ptr<const platformer::Level>> DesktopServices::levels(std::string_view mode) {
  std::vector<std::string> problems;  // The embedded server logs them.
  if (!library_) library_ = levels::Library::load(data_folder() / "levels", problems);
  return library_->for_mode(mode);
}

std::filesystem::path DesktopServices::path() const { return config_folder() / "identity.pem"; }
std::filesystem::path DesktopServices::replay_folder() const { return data_folder() / "saved-replays"; }

void DesktopServices::log(std::string_view line) {
  if (launch_.verbose) std::cout << "stackrun: " + text::clean_text(line, 1000) + '\n' << std::flush;
}

}  // namespace stackrun::app
