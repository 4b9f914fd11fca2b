// The desktop's PlatformServices: sockets, the embedded server, folders and the clipboard.
#pragma once

#include "client/app/launch_options.hpp"
#include "client/app/seat_note.hpp"
#include "client/platform/window.hpp"
#include "client/screens/platform_services.hpp"
#include "common/levels/library.hpp"
#include "common/net/sockets/key_file.hpp"
#include "common/net/sockets/network.hpp"

namespace stackrun::app {

class DesktopServices final : public screens::PlatformServices, private screens::KeyFile {
 public:
  /// Both must outlive it.
  DesktopServices(const LaunchOptions& launch, platform::Window& window);

  void poll() { network_.poll(); }
  /// Embedded servers that start from now on offer this level first.
  void add_level(levels::LoadedMap map) { extra_level_ = std::move(map); }

  screens::ServerEndpoint remote_server(const net::Invite& server) override;
  screens::ServerEndpoint start_solo_server() override;
  screens::ServerEndpoint start_host_server() override;
  std::vector<std::shared_ptr<const platformer::Level>> levels(std::string_view mode) override;
  void note_seat(const std::optional<net::Address>& server) override { write_seat_note(server); }
  screens::KeyFile* key_file() override { return this; }
  std::filesystem::path replay_folder() const override;
  std::string clipboard() override { return window_.clipboard(); }
  void set_clipboard(const std::string& text) override { window_.set_clipboard(text); }
  void log(std::string_view line) override;

 private:
  std::filesystem::path path() const override;
  void export_to(const std::filesystem::path& file) override { net::export_identity(path(), file); }
  std::filesystem::path import_from(const std::filesystem::path& file) override {
    return net::import_identity(path(), file);
  }

  screens::ServerEndpoint endpoint_for(const net::Invite& server, bool tls,
                                       const std::filesystem::path& known_servers);
  screens::ServerEndpoint start_embedded_server(const std::string& bind, std::uint16_t port, bool tls);

  const LaunchOptions& launch_;
  platform::Window& window_;
  net::Network network_;
  std::optional<levels::Library> library_;
  std::optional<levels::LoadedMap> extra_level_;
};

}  // namespace stackrun::app
