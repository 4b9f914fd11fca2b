// The whole client but for its window: it takes time and events, and draws the open screens.
#pragma once

#include <set>
#include <utility>

#include "client/screens/screen.hpp"

namespace stackrun::screens {

/// How often the picture needs drawing.
enum class Pace {
  playing,
  menu,
  resting,  ///< Nobody has touched a menu for a while, and nothing in it moves.
};

/// Each frame: `update`, then `handle` for each event in order, then `draw`. So a key shows in the next
/// frame.
class Shell {
 public:
  /// Opens at the title. All four must outlive it.
  Shell(Outside& outside, audio::Audio& audio, settings::Settings& settings, Canvas& canvas);
  ~Shell();

  void update(net::Time now, Vec2 window_px);
  void handle(const Event& event);
  void draw();

  Context& context() { return context_; }
  /// The player has quit.
  bool finished() const { return context_.stack.empty(); }
  Screen& top() { return *context_.stack.back(); }
  /// Whether there is anything to click on but a match.
  bool has_controls() { return top().layer() != Layer::match || !top().memory.places.empty(); }
  void return_to_title();
  Pace pace() const;
  bool take_screenshot_request() { return std::exchange(wants_screenshot_, false); }

 private:
  void settle();
  void begin_canvas();
  void run_menu(Screen& screen, Pass pass);
  void run_unseen(const Event* event, Command command);
  void dispatch(const Event& event);
  bool is_typed(const Event& event);
  bool handle_window_key(const Event& event);
  Command command_of(const Event& event) const;
  void log_changes();
  void draw_screen(Screen& screen);
  std::size_t lowest_visible() const;

  Context context_;
  Canvas& canvas_;
  Vec2 window_px_;
  std::optional<net::Time> drawn_at_;
  net::Time touched_at_{};
  int screen_changes_ = 0;
  std::size_t settled_size_ = 0;
  bool swallows_text_ = false;      ///< The key that opened a screen must not also type into it.
  std::optional<Event> repeating_;  ///< Gamepads do not repeat by themselves.
  net::Time repeats_at_{};
  bool wants_screenshot_ = false;
  std::string logged_focus_;
  std::set<std::string> logged_controls_;
};

}  // namespace stackrun::screens
