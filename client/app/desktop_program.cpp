#include "client/app/desktop_program.hpp"

#include <csignal>
#include <iostream>
#include <thread>

#include <fmt/ranges.h>

#include "client/app/desktop_services.hpp"
#include "client/app/level_file_watcher.hpp"
#include "client/platform/desktop/sfml_speaker.hpp"
#include "client/platform/desktop/system.hpp"
#include "client/platform/desktop/system_fonts.hpp"
#include "client/program/program.hpp"
#include "client/screens/match/replay_screen.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/menus/held_seat_offer.hpp"
#include "client/screens/menus/join_screen.hpp"
#include "client/settings/settings_file.hpp"
#include "client/views/backdrop.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::app {
namespace {

using namespace std::chrono_literals;
using screens::FrameRate;

/// An idle menu still reads from its server, and draws less often.
constexpr net::Time idle_update_interval = 20ms;

volatile std::sig_atomic_t interrupted = 0;

std::filesystem::path settings_file() { return platform::config_folder() / "settings.toml"; }

program::ProgramFiles desktop_files() {
  return {.settings = settings_file(),
          .screenshot_folder = platform::data_folder() / "screenshots",
          .on_settings_problem = [](const std::string& problem) {
            std::cerr << "stackrun: " << problem << '\n';
          }};
}

class DesktopProgram {
 public:
  DesktopProgram(const LaunchOptions& launch, const settings::ParsedSettings& loaded)
      : launch_(launch),
        window_({.width_px = launch.width_px,
                 .height_px = launch.height_px,
                 .fullscreen = loaded.settings.fullscreen,
                 .vsync = loaded.settings.vsync,
                 .icon = views::make_icon()}),
        services_(launch, window_),
        program_(window_, fonts_, platform::open_speaker(), services_, loaded, desktop_files()) {
    if (!launch.name.empty()) context().settings.name = launch.name;
  }

  void run() {
    load_assets();
    start();
    while (!program_.manager().finished() && interrupted == 0) frame();
    program_.save_settings();
  }

 private:
  screens::ScreenContext& context() { return program_.context(); }

  void load_assets() {
    net::Time shown_at{};
    do {
      if (net::steady_now() < shown_at + 100ms) continue;
      program_.draw_loading();
      shown_at = net::steady_now();
    } while (program_.prepare_next_asset());
  }

  void start() {
    context().now = net::steady_now();
    if (!launch_.replay.empty()) {
      screens::watch_file(context(), launch_.replay);
    } else if (!launch_.level.empty()) {
      level_watcher_.emplace(launch_.level);
      play_level();
    } else if (launch_.server) {
      screens::join(context(), *launch_.server, launch_.mode);
    } else if (launch_.mode != nullptr) {
      screens::play_solo(context(), screens::usual_solo_game(context(), *launch_.mode));
    } else if (const std::optional<SeatNote> note = read_seat_note()) {
      screens::look_for_held_seat(context(), note->server, note->age);
    }
  }

  void play_level() {
    const levels::LoadedMap map = load_playable(launch_.level);
    const modes::Mode* mode = launch_.mode != nullptr ? launch_.mode : modes::find_mode(map.modes.back());
    if (std::ranges::count(map.modes, mode->name) == 0) {
      throw std::runtime_error(fmt::format("{} is a map for {}, not for {}.", launch_.level.string(),
                                           fmt::join(map.modes, " and "), mode->name));
    }
    screens::SoloGame solo = screens::usual_solo_game(context(), *mode);
    solo.game.rules.level = map.level.name;
    solo.game.rules.time_limit_s = modes::find_rule("time_limit_s")->max;
    services_.add_level(map);
    program_.manager().return_to_first_screen();
    screens::play_solo(context(), solo);
    for (const std::string& warning : map.warnings) context().notify(warning);
  }

  void reload_level() {
    try {
      play_level();
      context().notices.pin({});
    } catch (const std::runtime_error& error) {
      services_.log(std::string("failure ") + error.what());
      context().notices.pin(error.what());
    }
  }

  void frame() {
    std::optional<platform::Event> event = wait();
    const net::Time now = net::steady_now();
    services_.poll();
    if (level_watcher_ && level_watcher_->was_saved(now)) reload_level();
    program_.update(now);
    program_.handle_events(std::move(event));
    program_.draw();
  }

  /// Until the next frame is due. Only an event ends an idle menu's wait early.
  std::optional<platform::Event> wait() {
    if (program_.manager().frame_rate() == FrameRate::idle) return window_.next_event(idle_update_interval);
    // Counted from the last deadline, so that oversleeping does not lower the rate.
    due_at_ = std::max(due_at_ + program_.frame_interval(), net::steady_now());
    std::this_thread::sleep_for(due_at_ - net::steady_now());
    return std::nullopt;
  }

  const LaunchOptions& launch_;
  platform::Window window_;
  platform::SystemFonts fonts_;
  DesktopServices services_;
  program::Program program_;
  std::optional<LevelFileWatcher> level_watcher_;
  net::Time due_at_{};
};

}  // namespace

void run_program(const LaunchOptions& launch) {
  // So that the room is left, and the settings and the match are saved.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int /*signal*/) { interrupted = 1; });
  DesktopProgram(launch, settings::load_settings(settings_file())).run();
}

}  // namespace stackrun::app
