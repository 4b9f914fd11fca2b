// The stack of screens, and what they all share.
#pragma once

#include "client/screens/notices.hpp"
#include "client/screens/platform_services.hpp"
#include "client/settings/settings.hpp"
#include "client/widgets/controls.hpp"
#include "common/net/time.hpp"

namespace stackrun::screens {

using namespace widgets;
using platform::Event;
using platform::EventType;
using settings::Action;
using settings::Group;
using views::bold_style;
using views::caption_style;

class Screen;

struct ScreenContext {
  PlatformServices& services;
  audio::Audio& audio;
  settings::Settings& settings;

  net::Time now{};
  float elapsed_s = 0;  ///< Since the last frame that was drawn.
  float time_s = 0;  ///< For decorative animation. It stops with reduced motion, and when the menu is idle.
  Rect area;         ///< The window, in the units of menus.
  float pixels_per_unit = 1;  ///< Window pixels for each of those units.
  float pixel_density = 1;    ///< Window pixels for each CSS pixel. The platform sets it.
  bool using_pad = false;
  bool using_touch = false;  ///< The platform sets it at the start on a touch device.
  bool debug_overlay = false;
  std::vector<Event> held_keys;  ///< The presses that have had no release, oldest first.
  Notices notices;
  /// The rule set last chosen for a room. It is kept apart from solo play's, whose records go by it.
  std::optional<modes::Rules> room_rules;
  /// Bottom first. A screen may refer to those below it, which outlive it.
  std::vector<std::unique_ptr<Screen>> stack;

  template <class T, class... Arguments>
  T& open(Arguments&&... arguments) {
    return static_cast<T&>(
        *stack.emplace_back(std::make_unique<T>(*this, std::forward<Arguments>(arguments)...)));
  }
  void notify(const std::string& text, Severity severity = Severity::error);
  /// Tells the player where a file has been saved. A browser also downloads it.
  void deliver_file(const std::filesystem::path& file);
  views::ViewOptions view_options() const {
    return {settings.patterns, settings.reduced_motion, compact() || using_touch};
  }
  bool narrow() const { return is_narrow(area); }
  bool compact() const { return is_compact(area); }
  /// An action's first key on the device in use, for a hint. Empty if it has none, and while touch is in use.
  std::string_view key_for(Action action, int layout = 0) const;
};

enum class Layer {
  page,    ///< On the backdrop.
  dialog,  ///< Over the screen below.
  match,   ///< Fills the window, and is drawn at the full frame rate.
};

class Screen {
 public:
  /// The name, which is for the log, must be a literal.
  Screen(ScreenContext& context, std::string_view name, Layer layer = Layer::page)
      : context(context), name_(name), layer_(layer) {}
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  virtual ~Screen() = default;

  /// For every screen from the bottom up, before the frame's events.
  virtual void update() {}
  /// Every event, wherever the screen is in the stack.
  virtual void observe(const Event& /*event*/) {}
  /// Only for the top screen. True keeps the event from the menu.
  virtual bool handle(const Event& /*event*/) { return false; }
  /// What lies under the menu, once a frame.
  virtual void draw(Canvas& /*canvas*/) {}
  /// Declares the controls: once for each event, and once more to be shown.
  virtual void menu(Ui& /*ui*/) {}
  /// Drawn above all screens, even while this one is covered.
  virtual void draw_over(Canvas& /*canvas*/) {}
  /// Called when the screens above have closed.
  virtual void uncovered() {}
  /// A sentence on what would be lost if the window closed now, or nothing.
  virtual std::string cost_of_closing() const { return {}; }

  /// Closes this screen and those above it. They are destroyed once the present call has returned.
  void close();
  void close_above();
  bool closed() const { return closed_; }
  bool is_top() const;
  std::string_view name() const { return name_; }
  Layer layer() const { return layer_; }

  MenuState menu_state;
  float age_s = 0;  ///< For how long it has been in view.

 protected:
  ScreenContext& context;

 private:
  std::string_view name_;
  Layer layer_;
  bool closed_ = false;
};

}  // namespace stackrun::screens
