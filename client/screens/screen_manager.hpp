// Runs the stack of screens: it takes time and events, and draws the open screens. It needs no window.
#pragma once

#include <map>
#include <utility>

#include "client/screens/screen.hpp"

namespace stackrun::screens {

/// How often a frame needs drawing.
enum class FrameRate {
  playing,
  menu,
  idle,  ///< A menu has had no input for a while, and nothing in it moves.
};

/// Each frame: `update`, then `handle` for each event in order, then `draw`. So a key shows in the next
/// frame.
class ScreenManager {
 public:
  /// All four must outlive it. The caller then opens the first screen.
  ScreenManager(PlatformServices& services, audio::Audio& audio, settings::Settings& settings,
                Canvas& canvas);
  ~ScreenManager();

  void update(net::Time now, Vec2 window_px);
  void handle(const Event& event);
  void draw();

  ScreenContext& context() { return context_; }
  /// The player has quit.
  bool finished() const { return context_.stack.empty(); }
  Screen& top() { return *context_.stack.back(); }
  /// Whether there is anything to click on but a match.
  bool has_controls() { return top().layer() != Layer::match || !top().menu_state.controls.empty(); }
  /// Where the text field that has the focus is, in window pixels.
  std::optional<Rect> text_field_px();
  void return_to_first_screen();
  FrameRate frame_rate() const;
  bool take_screenshot_request() { return std::exchange(wants_screenshot_, false); }

 private:
  void apply_stack_changes();
  void begin_canvas();
  void run_menu(Screen& screen, MenuPass pass);
  void run_menu_hidden(const Event* event, Command command);
  void note_device(const Event& event);
  void close_window();
  void dispatch(const Event& event);
  bool is_typed(const Event& event);
  bool handle_window_key(const Event& event);
  Command command_of(const Event& event) const;
  void log_changes();
  void draw_screen(Screen& screen);
  std::size_t lowest_visible() const;

  ScreenContext context_;
  Canvas& canvas_;
  Vec2 window_px_;
  bool sized_for_touch_ = false;  ///< It stays set, so that menus do not jump as the player changes device.
  int fingers_down_ = 0;
  std::optional<net::Time> drawn_at_;
  net::Time last_input_at_{};
  int screen_changes_ = 0;
  const Screen* quit_question_ = nullptr;  ///< Only compared: it may be gone.
  std::size_t known_stack_size_ = 0;
  bool swallows_text_ = false;      ///< The key that opened a screen must not also type into it.
  std::optional<Event> repeating_;  ///< Gamepads do not repeat by themselves.
  net::Time repeats_at_{};
  bool wants_screenshot_ = false;
  std::string logged_focus_;
  std::map<std::string, Vec2> logged_controls_;  ///< With their middles, in window pixels.
};

}  // namespace stackrun::screens
