#include "client/app/program.hpp"

#include <csignal>
#include <iostream>
#include <thread>

#include <fmt/chrono.h>
#include <fmt/ranges.h>

#include "client/app/desktop_services.hpp"
#include "client/app/frame_times.hpp"
#include "client/app/level_file_watcher.hpp"
#include "client/platform/desktop/sfml_speaker.hpp"
#include "client/platform/desktop/system.hpp"
#include "client/platform/desktop/system_fonts.hpp"
#include "client/screens/match/replay_screen.hpp"
#include "client/screens/menus/enter_room_screen.hpp"
#include "client/screens/menus/held_seat_offer.hpp"
#include "client/screens/menus/join_screen.hpp"
#include "client/screens/menus/title_screen.hpp"
#include "client/screens/screen_manager.hpp"
#include "client/screens/unused_file.hpp"
#include "client/settings/settings_file.hpp"
#include "client/views/assets.hpp"
#include "client/views/backdrop.hpp"
#include "common/modes/catalog.hpp"

namespace stackrun::app {
namespace {

using namespace std::chrono_literals;
using platform::EventType;
using screens::FrameRate;
using screens::Severity;

constexpr int menu_frames_per_second = 60;
/// An idle menu still reads from its server, and draws less often.
constexpr net::Time idle_update_interval = 20ms;
constexpr net::Time idle_frame_interval = 500ms;
/// Settings are written once they have stopped changing.
constexpr net::Time save_delay = 1s;
/// The pointer is hidden over a match after this long without moving.
constexpr net::Time pointer_hide_delay = 3s;

volatile std::sig_atomic_t interrupted = 0;

std::filesystem::path settings_file() { return platform::config_folder() / "settings.toml"; }

class Program {
 public:
  Program(const LaunchOptions& launch, settings::ParsedSettings loaded)
      : launch_(launch),
        settings_(std::move(loaded.settings)),
        applied_(settings_),
        window_({.width_px = launch.width_px,
                 .height_px = launch.height_px,
                 .fullscreen = settings_.fullscreen,
                 .vsync = settings_.vsync,
                 .icon = views::make_icon()}),
        services_(launch, window_),
        manager_(services_, audio_, settings_, canvas_) {
    screens::open_title(context());
    report_once(loaded.problem);
    if (!launch.name.empty()) settings_.name = launch.name;
  }

  void run() {
    load_assets();
    start();
    while (!manager_.finished() && interrupted == 0) frame();
    if (save_at_ != net::never) save();
  }

 private:
  screens::ScreenContext& context() { return manager_.context(); }

  void load_assets() {
    views::Assets assets(fonts_, canvas_, audio_);
    for (net::Time shown_at{}; !assets.ready(); assets.prepare_next()) {
      if (net::steady_now() < shown_at + 100ms) continue;
      const views::Rect area = widgets::begin_menu_frame(canvas_, window_.size_px(), settings_.scale_percent);
      views::draw_loading(canvas_, area, assets.progress());
      window_.present(canvas_);
      shown_at = net::steady_now();
    }
    for (const std::string& sentence : assets.missing()) context().notify(sentence);
  }

  void start() {
    apply_volumes();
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
    manager_.return_to_first_screen();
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
    manager_.update(now, window_.size_px());
    if (!event) event = window_.next_event();
    while (event) {
      std::optional<platform::Event> next = window_.next_event();
      const bool superseded = event->type == EventType::mouse_move && next && next->type == event->type;
      if (!superseded) manager_.handle(*event);
      if (event->position_px != platform::Vec2{}) pointed_at_ = now;
      event = std::move(next);
    }
    apply_settings(now);
    if (manager_.finished() ||
        (manager_.frame_rate() == FrameRate::idle && now < drawn_at_ + idle_frame_interval))
      return;
    draw(now);
  }

  /// Until the next frame is due. Only an event ends an idle menu's wait early.
  std::optional<platform::Event> wait() {
    const FrameRate frame_rate = manager_.frame_rate();
    if (frame_rate == FrameRate::idle) return window_.next_event(idle_update_interval);
    int cap = settings_.frame_cap;
    if (frame_rate == FrameRate::menu && (cap == 0 || cap > menu_frames_per_second))
      cap = menu_frames_per_second;
    // Counted from the last deadline, so that oversleeping does not lower the rate.
    due_at_ = std::max(due_at_ + (cap == 0 ? 0us : net::Time(1s) / cap), net::steady_now());
    std::this_thread::sleep_for(due_at_ - net::steady_now());
    return std::nullopt;
  }

  void draw(net::Time now) {
    const bool pointer = manager_.has_controls() || now < pointed_at_ + pointer_hide_delay;
    if (std::exchange(pointer_shown_, pointer) != pointer) window_.set_pointer_visible(pointer);
    manager_.draw();
    audio_.update(context().elapsed_s);
    frame_times_.add(now, net::steady_now() - now);
    if (context().debug_overlay) frame_times_.draw(canvas_, window_.draw_calls());
    if (manager_.take_screenshot_request()) save_screenshot();
    window_.present(canvas_);
    if (std::exchange(drawn_at_, now) == net::Time{}) services_.log("first frame");
  }

  void save_screenshot() {
    const std::filesystem::path folder = platform::data_folder() / "screenshots";
    std::error_code error;
    create_directories(folder, error);
    const std::time_t time = std::time(nullptr);
    const std::string stamp = fmt::format("{:%Y-%m-%d-%H%M%S}", *std::localtime(&time));
    const std::filesystem::path file = screens::unused_file(folder, stamp, ".png");
    if (!window_.save_picture(canvas_, file)) return context().notify("Cannot write " + file.string() + ".");
    context().notify("Screenshot saved as " + file.string(), Severity::info);
  }

  void apply_volumes() {
    const auto share = [](int percent) { return static_cast<float>(percent) / 100; };
    audio_.set_volumes(
        {share(settings_.master_percent), share(settings_.effects_percent), share(settings_.music_percent)});
  }

  void apply_settings(net::Time now) {
    if (now >= save_at_) save();
    if (settings_ == applied_) return;
    window_.set_fullscreen(settings_.fullscreen);
    if (settings_.vsync != applied_.vsync) window_.set_vsync(settings_.vsync);
    apply_volumes();
    applied_ = settings_;
    save_at_ = now + save_delay;
  }

  void save() {
    save_at_ = net::never;
    const std::string problem = settings::save_settings(settings_file(), settings_);
    if (problem.empty()) services_.log("settings saved");
    report_once(problem);
  }

  void report_once(const std::string& problem) {
    if (std::exchange(settings_problem_, problem) == problem || problem.empty()) return;
    std::cerr << "stackrun: " << problem << '\n';
    context().notify(problem);
  }

  const LaunchOptions& launch_;
  settings::Settings settings_;
  settings::Settings applied_;
  std::string settings_problem_;
  net::Time save_at_ = net::never;
  platform::Window window_;
  platform::SystemFonts fonts_;
  platform::Canvas canvas_{fonts_};
  audio::Audio audio_{platform::open_speaker()};
  DesktopServices services_;
  screens::ScreenManager manager_;
  std::optional<LevelFileWatcher> level_watcher_;
  FrameTimes frame_times_;
  net::Time due_at_{};
  net::Time drawn_at_{};
  net::Time pointed_at_{};
  bool pointer_shown_ = true;
};

}  // namespace

void run_program(const LaunchOptions& launch) {
  // So that the room is left, and the settings and the match are saved.
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int /*signal*/) { interrupted = 1; });
  Program(launch, settings::load_settings(settings_file())).run();
}

}  // namespace stackrun::app
