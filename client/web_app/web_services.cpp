#include "client/web_app/web_services.hpp"

#include "client/platform/web/javascript.hpp"
#include "client/platform/web/web_socket_link.hpp"
#include "common/wire/replay.hpp"

STACKRUN_FROM_JAVASCRIPT(void, logLine, (const char* line))

namespace stackrun::web_app {

using screens::ServerEndpoint;

WebServices::WebServices(platform::Window& window, std::string origin,
                         std::function<void(const std::filesystem::path&)> on_replay_chosen)
    : window_(window), origin_(std::move(origin)), on_replay_chosen_(std::move(on_replay_chosen)) {}

net::Address WebServices::server() const {
  return net::Address::parse(origin_.substr(origin_.rfind('/') + 1),
                             origin_.starts_with("https:") ? 443 : 80);
}

ServerEndpoint WebServices::remote_server(const net::Invite& invite) {
  return {.dial = [name = invite.address.text()] { return std::make_unique<platform::WebSocketLink>(name); },
          .addresses = {invite.address}};
}

ServerEndpoint WebServices::start_solo_server() {
  auto host = solo_host();
  if (!host) {
    auto catalog =
        std::make_shared<const rooms::LevelCatalog>([this](std::string_view mode) { return levels(mode); });
    solo_host_ = host = std::make_shared<SoloHost>(data_folder, std::move(catalog));
  }
  return {.dial = [&host = *host] { return host.dial(); }, .embedded = host};
}

ServerEndpoint WebServices::start_host_server() { throw std::runtime_error("A browser cannot be a server."); }

std::vector<std::shared_ptr<const platformer::Level>> WebServices::levels(std::string_view mode) {
  std::vector<std::string> problems;  // Only a folder's maps can have any.
  if (!library_) library_ = levels::Library::load(std::nullopt, problems);
  return library_->for_mode(mode);
}

void WebServices::log(std::string_view line) { logLine(std::string(line).c_str()); }

void WebServices::download(const std::filesystem::path& file) {
  if (file.parent_path() == replay_folder()) platform::keep_file(file);
  platform::download_file(file);
}

void WebServices::open_replay() { platform::choose_file(wire::max_replay_file_bytes, on_replay_chosen_); }

}  // namespace stackrun::web_app
