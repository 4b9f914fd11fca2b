// A scripted client that has no window, on a simulated server's clock and network.
#pragma once

#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/screen_manager.hpp"
#include "tools/sim/virtual/virtual_server.hpp"

namespace stackrun::screens {

class TestClient final : private PlatformServices {
 public:
  explicit TestClient(sim::VirtualServer& server, const std::string& name = "Ada");

  /// One frame's update, without its picture.
  void update();
  /// Lets the server, this client and `other` run at 60 frames a second until the log has a new line that
  /// starts so. Throws if it does not within two minutes of their time.
  std::string await(std::string_view start, TestClient* other = nullptr);
  void run(int frames, TestClient* other = nullptr);
  /// The same, with a picture of each frame.
  void watch(int frames);

  void down(std::string_view key, int pad = 0) { manager.handle({EventType::key_down, key, pad}); }
  void up(std::string_view key, int pad = 0) { manager.handle({EventType::key_up, key, pad}); }
  void tap(std::string_view key, int pad = 0);
  void type(std::string_view ascii);
  /// Goes to a control with the gamepad if `pad` is one, or else with Tab, and presses it.
  void choose(std::string_view control, int pad = 0);
  void click(std::string_view control);

  /// Returns as play begins.
  void play(const SoloGame& solo);
  /// To the server's list of rooms.
  void connect();
  std::string_view screen() { return manager.top().name(); }
  ServerContext& server_context() { return *server_context_; }
  session::Session& session() { return server_context_->session; }
  /// Draws a frame, and gives the bytes of its triangles.
  std::string picture();
  /// As this frame shows it.
  const modes::World& shown_world(int own_seat = 0);

  sim::VirtualServer::Line line;
  settings::Settings settings;
  std::string pasted;
  BrowserServices* fake_browser = nullptr;
  std::function<void(std::string_view line)> on_log;
  std::optional<net::Address> noted_seat;
  Vec2 window_px{1280, 720};
  std::optional<net::Time> now;  ///< If not the server's.
  audio::Audio audio{nullptr};
  Canvas canvas;
  ScreenManager manager;

 private:
  ServerEndpoint remote_server(const net::Invite& server) override {
    return {.dial = server_.dialer(line), .addresses = {server.address}};
  }
  ServerEndpoint start_solo_server() override { return {server_.dialer(line)}; }
  ServerEndpoint start_host_server() override { return remote_server({{"192.0.2.1"}}); }
  std::vector<std::shared_ptr<const platformer::Level>> levels(std::string_view mode) override {
    const auto& encoded = server_.services.levels()->levels(mode);
    std::vector<std::shared_ptr<const platformer::Level>> all(encoded.size());
    std::ranges::transform(encoded, all.begin(), &wire::EncodedLevel::level);
    return all;
  }
  void note_seat(const std::optional<net::Address>& server) override { noted_seat = server; }
  std::filesystem::path replay_folder() const override { return {}; }
  std::string clipboard() override { return pasted; }
  void set_clipboard(const std::string& text) override { pasted = text; }
  BrowserServices* browser() override { return fake_browser; }
  void log(std::string_view text) override {
    log_.emplace_back(text);
    if (on_log) on_log(text);
  }

  sim::VirtualServer& server_;
  std::deque<std::string> log_;
  ServerContext* server_context_ = nullptr;
};

}  // namespace stackrun::screens
