// The browser's PlatformServices: the server that served the page, solo play in the page, and the browser's
// storage.
#pragma once

#include "client/platform/window.hpp"
#include "client/screens/platform_services.hpp"
#include "client/web_app/solo_host.hpp"
#include "common/levels/library.hpp"

namespace stackrun::web_app {

inline const std::filesystem::path data_folder = "/data";

class WebServices final : public screens::PlatformServices, private screens::BrowserServices {
 public:
  /// `origin` is the page's. `on_replay_chosen` is given a file that the player has opened.
  WebServices(platform::Window& window, std::string origin,
              std::function<void(const std::filesystem::path&)> on_replay_chosen);

  /// Null while nobody plays alone.
  std::shared_ptr<SoloHost> solo_host() const { return solo_host_.lock(); }

  screens::BrowserServices* browser() override { return this; }
  screens::ServerEndpoint remote_server(const net::Invite& invite) override;
  screens::ServerEndpoint start_solo_server() override;
  screens::ServerEndpoint start_host_server() override;
  std::vector<std::shared_ptr<const platformer::Level>> levels(std::string_view mode) override;
  /// The tab notes the room, and the server the seat.
  void note_seat(const std::optional<net::Address>& /*server*/) override {}
  std::filesystem::path replay_folder() const override { return data_folder / "saved-replays"; }
  std::string clipboard() override { return window_.clipboard(); }
  void set_clipboard(const std::string& text) override { window_.set_clipboard(text); }
  void log(std::string_view line) override;

 private:
  net::Address server() const override;
  std::string origin() const override { return origin_; }
  screens::TabState& tab_state() override { return tab_state_; }
  void download(const std::filesystem::path& file) override;
  void open_replay() override;

  platform::Window& window_;
  std::string origin_;
  screens::TabState tab_state_;
  std::function<void(const std::filesystem::path&)> on_replay_chosen_;
  std::optional<levels::Library> library_;
  std::weak_ptr<SoloHost> solo_host_;
};

}  // namespace stackrun::web_app
