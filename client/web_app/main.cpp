// The page's entry: what main.js calls to start the game and to keep it going.
#include <spdlog/spdlog.h>

#include "client/platform/web/browser_fonts.hpp"
#include "client/platform/web/events.hpp"
#include "client/platform/web/javascript.hpp"
#include "client/platform/web/web_speaker.hpp"
#include "client/program/program.hpp"
#include "client/screens/match/replay_screen.hpp"
#include "client/screens/menus/join_screen.hpp"
#include "client/settings/settings_file.hpp"
#include "client/web_app/web_services.hpp"
#include "common/wire/replay.hpp"

STACKRUN_FROM_JAVASCRIPT(void, keepTabState,
                         (const char* server_password, const char* room, const char* room_password,
                          bool watching))

namespace stackrun::web_app {
namespace {

using namespace std::chrono_literals;

/// Frames come at the display's rate, so one that is nearly due must not wait for the next.
constexpr net::Time frame_slack = 4ms;
/// Making the music stops the page for a moment, so it waits until the player is seated, and never comes in a
/// match.
constexpr net::Time asset_delay = 1s;

std::filesystem::path settings_file() { return data_folder / "settings.toml"; }

settings::ParsedSettings load_page_settings() {
  settings::ParsedSettings loaded = settings::load_settings(settings_file());
  // Only a key or a touch may put a page into fullscreen.
  loaded.settings.fullscreen = false;
  return loaded;
}

class WebProgram {
 public:
  explicit WebProgram(std::string origin)
      : services_(window_, std::move(origin), [this](const std::filesystem::path& file) { watch(file); }),
        program_(window_, fonts_, platform::open_speaker(), services_, load_page_settings(),
                 {.settings = settings_file(),
                  .screenshot_folder = data_folder / "screenshots",
                  .on_settings_saved = [] { platform::keep_file(settings_file()); }}) {}

  program::Program& program() { return program_; }
  screens::ScreenContext& context() { return program_.context(); }
  std::shared_ptr<SoloHost> solo_host() const { return services_.solo_host(); }

  void join(screens::TabState state) {
    services_.browser()->tab_state() = kept_tab_state_ = std::move(state);
    program_.prepare_effects();
    context().now = started_at_ = net::steady_now();
    screens::join(context(), {services_.browser()->server(), kept_tab_state_.room.code});
  }

  /// Plays up to the time of the waiting events, so that a key counts from when it was pressed, even if the
  /// page was busy.
  void update(net::Time happened_at) {
    program_.update(std::max(happened_at, context().now));
    program_.handle_events();
    platform::place_text_input(program_.manager().text_field_px());
    keep_tab_state();
  }

  void frame() {
    const net::Time now = net::steady_now();
    update(now);
    if (now + frame_slack < due_at_) return;
    due_at_ = std::max(due_at_ + program_.frame_interval(), now);
    program_.draw();
    if (!is_playing() && now > started_at_ + asset_delay) program_.prepare_next_asset();
  }

  bool is_playing() { return program_.manager().frame_rate() == screens::FrameRate::playing; }

 private:
  void keep_tab_state() {
    const screens::TabState& state = services_.browser()->tab_state();
    if (state == kept_tab_state_) return;
    kept_tab_state_ = state;
    keepTabState(state.server_password.c_str(), state.room.code.c_str(), state.room.password.c_str(),
                 state.room.watching);
  }

  void watch(const std::filesystem::path& file) {
    try {
      screens::watch_file(context(), file.filename());
    } catch (const wire::ReplayError& error) {
      context().notify(error.what());
    }
  }

  platform::Window window_{{}};
  platform::BrowserFonts fonts_;
  WebServices services_;
  program::Program program_;
  screens::TabState kept_tab_state_;
  net::Time started_at_{};
  net::Time due_at_{};
};

std::optional<WebProgram> web_program;

}  // namespace

STACKRUN_FOR_JAVASCRIPT void createGame(std::size_t origin_size, bool using_touch) {
  spdlog::set_level(spdlog::level::warn);
  web_program.emplace(platform::take_offered(origin_size)).context().using_touch = using_touch;
}

STACKRUN_FOR_JAVASCRIPT void joinServer(std::size_t server_password_size, std::size_t room_size,
                                        std::size_t room_password_size, bool watching) {
  using platform::take_offered;
  // Braces take them in order.
  web_program->join({take_offered(server_password_size),
                     {take_offered(room_size), take_offered(room_password_size), watching}});
}

STACKRUN_FOR_JAVASCRIPT void setDensity(float density) { web_program->context().pixel_density = density; }

/// `age_ms` is how long ago the waiting events happened.
STACKRUN_FOR_JAVASCRIPT void updateGame(double age_ms) {
  web_program->update(net::steady_now() - net::Time(static_cast<net::Time::rep>(1000 * age_ms)));
}

STACKRUN_FOR_JAVASCRIPT void drawFrame() { web_program->frame(); }

STACKRUN_FOR_JAVASCRIPT void runSoloServer() {
  if (const auto host = web_program->solo_host()) host->run();
}

/// Reloading now would interrupt a match or a replay.
STACKRUN_FOR_JAVASCRIPT bool isPlaying() { return web_program->is_playing(); }

STACKRUN_FOR_JAVASCRIPT void saveSettings() { web_program->program().save_settings(); }

STACKRUN_FOR_JAVASCRIPT void stopSoloServer() {
  if (const auto host = web_program->solo_host()) host->stop();
}

STACKRUN_FOR_JAVASCRIPT void noteFullscreen(bool on) { web_program->context().settings.fullscreen = on; }

STACKRUN_FOR_JAVASCRIPT void showNotice(std::size_t size) {
  web_program->context().notify(platform::take_offered(size));
}

}  // namespace stackrun::web_app
