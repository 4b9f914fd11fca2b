// The game's window: it gives events and shows a canvas. The folders desktop and web each implement it.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include "client/platform/canvas.hpp"
#include "client/platform/event.hpp"

namespace stackrun::platform {

struct WindowOptions {
  std::string title = "Stackrun";
  int width_px = 1280;
  int height_px = 720;
  bool fullscreen = false;
  bool vsync = true;
  Image icon;
};

class Window {
 public:
  /// Throws std::runtime_error, with one sentence for the player, if there is no display.
  explicit Window(WindowOptions options);
  ~Window();

  Vec2 size_px() const;
  void set_fullscreen(bool on);
  void set_vsync(bool on);
  void set_pointer_visible(bool visible);

  /// Sleeps until there is an event or `timeout` has passed.
  std::optional<Event> next_event(std::chrono::microseconds timeout = {});

  /// Shows the frame. A window must always be given the same canvas, because it holds that canvas's atlas.
  void present(Canvas& canvas);
  /// How many draw calls the last frame took.
  int draw_calls() const;
  /// Writes the canvas's frame to a PNG file; false if it cannot.
  bool save_picture(Canvas& canvas, const std::filesystem::path& file);

  /// In UTF-8.
  std::string clipboard() const;
  void set_clipboard(const std::string& utf8);

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace stackrun::platform
