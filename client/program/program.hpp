// The game from a window's events to its frames. The desktop's entry and the browser's each drive one.
#pragma once

#include "client/platform/window.hpp"
#include "client/program/frame_times.hpp"
#include "client/screens/screen_manager.hpp"
#include "client/settings/settings_text.hpp"
#include "client/views/assets.hpp"

namespace stackrun::program {

struct ProgramFiles {
  std::filesystem::path settings;
  std::filesystem::path screenshot_folder;
  std::function<void()> on_settings_saved = [] {};
  std::function<void(const std::string& problem)> on_settings_problem = [](const std::string& /*problem*/) {};
};

/// It opens on the title. Each frame: `update`, `handle_events` and `draw`.
class Program {
 public:
  /// The window, the fonts and the services must outlive it. `loaded` is what `files.settings` held.
  Program(platform::Window& window, platform::Fonts& fonts, std::unique_ptr<platform::Speaker> speaker,
          screens::PlatformServices& services, settings::ParsedSettings loaded, ProgramFiles files);

  /// Prepares the next of the letters and sounds. Gives false once all are ready.
  bool prepare_next_asset();
  /// For a program that starts before its assets are ready, and so at first has no music.
  void prepare_effects() { audio_.prepare_effects(); }
  void draw_loading();

  void update(net::Time now);
  /// Those that wait in the window, after `first`.
  void handle_events(std::optional<platform::Event> first = {});
  /// The shortest time between frames that the settings allow on the present screen.
  net::Time frame_interval() const;
  /// Draws nothing where an idle menu's last frame is recent.
  void draw();
  /// Saves changed settings now. Otherwise that waits until they have stopped changing.
  void save_settings();

  screens::ScreenManager& manager() { return manager_; }
  screens::ScreenContext& context() { return manager_.context(); }

 private:
  void save_screenshot();
  void apply_volumes();
  void apply_settings();
  void report_once(const std::string& problem);

  platform::Window& window_;
  ProgramFiles files_;
  settings::Settings settings_;
  settings::Settings applied_;
  std::string settings_problem_;
  net::Time save_at_ = net::never;
  platform::Canvas canvas_;
  audio::Audio audio_;
  views::Assets assets_;
  screens::ScreenManager manager_;
  FrameTimes frame_times_;
  net::Time work_{};  ///< Since the last frame was shown.
  net::Time drawn_at_{};
  net::Time pointed_at_{};
  bool pointer_shown_ = true;
};

}  // namespace stackrun::program
