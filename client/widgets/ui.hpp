// Immediate-mode menus: focus, navigation and scrolling, the same for keyboard, mouse, gamepad and touch.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client/audio/audio.hpp"
#include "client/platform/event.hpp"
#include "client/widgets/gesture.hpp"
#include "client/widgets/layout.hpp"

namespace stackrun::widgets {

using views::Canvas;
using views::Color;

/// What a key means in a menu.
enum class Command { none, up, down, left, right, next, previous, confirm, back };

/// A control, as the last pass laid it out.
struct ControlLayout {
  std::string id;
  Rect area;
  Rect visible;      ///< What its list shows of it.
  std::string list;  ///< Empty outside one.
  bool takes_text = false;
};

/// What kind of text a field takes. Its id and placeholder must be literals.
struct TextField {
  std::string_view id;
  std::string_view placeholder;
  int max_characters = 200;
  bool secret = false;
  bool labelled = true;  ///< The id is written to the left of the text.
};

/// A field's text while it is edited with the on-screen keyboard.
struct TextEntry {
  TextField field;
  std::string text;
};

/// The state of one screen's menu that persists between passes.
struct MenuState {
  std::string focus;
  std::string held;  ///< What the mouse button or the finger went down on.
  Vec2 held_at;
  Gesture gesture;
  std::vector<ControlLayout> controls;
  std::map<std::string, float, std::less<>> glows;
  std::map<std::string, float, std::less<>> scrolls;
  std::size_t cursor = std::string::npos;  ///< In the focused text field, in bytes.
  bool focus_from_mouse = false;           ///< The mouse or a finger, and not a key, last moved the focus.
  bool scroll_to_focus = true;

  /// A text field asks for the on-screen keyboard by setting `keyboard_request`, and takes `keyboard_result`
  /// when it comes.
  std::optional<TextEntry> keyboard_request;
  std::optional<std::string> keyboard_result;

  const ControlLayout* focused() const;
};

/// What the player did to a control in this pass.
struct Interaction {
  bool focused = false;
  float glow = 0;  ///< Follows `focused` smoothly.
  bool activated = false;
  std::optional<Vec2> click;  ///< Where, if the mouse or a finger activated it.
  std::optional<Vec2> drag;   ///< Where the pointer is, while its button is held from here.
};

struct MenuPass {
  const platform::Event* event = nullptr;  ///< Null in the pass that is shown.
  Command command = Command::none;
  float elapsed_s = 0;
  bool on_top = true;    ///< Otherwise no control looks focused.
  bool compact = false;  ///< Of the window: see `is_compact`.
  bool using_touch = false;
  std::function<std::string()> clipboard;
};

/// One pass over a screen's controls. A frame has a pass for each event, so that they act in order, and then
/// one that is shown.
class Ui {
 public:
  Ui(Canvas& canvas, audio::Audio& audio, MenuState& menu_state, MenuPass pass);
  /// Moves the focus by whatever no control has taken.
  void finish();

  Canvas& canvas() { return canvas_; }
  MenuState& menu_state() { return menu_state_; }
  const MenuPass& pass() const { return pass_; }
  void sound(audio::Effect effect) { audio_.play(effect); }

  /// Declares a control. Its id is unique in the screen, and the order of declaration is that of Tab.
  Interaction add_control(std::string_view id, const Rect& area, bool takes_text = false);
  /// Gives the focus to this control if none has it. Otherwise it goes to the first.
  void prefer(std::string_view id) { preferred_ = id; }
  void focus(std::string_view id);
  /// True once, if this is the pass's command.
  bool take(Command command);
  /// For something on the screen that does what a key does.
  void give(Command command) { pass_.command = command; }
  /// -1 for left, 1 for right, or 0.
  int take_step() { return take(Command::left) ? -1 : take(Command::right) ? 1 : 0; }
  /// For something that only a pointer needs, because it has a key of its own.
  bool clicked(const Rect& area) const;

  /// Rows that scroll by wheel or finger, and to keep the focus in view. `draw` cuts its rows off the top of
  /// the rectangle that it is given.
  void list(std::string_view id, const Rect& area, const std::function<void(Rect& rows)>& draw);

 private:
  bool is(platform::EventType type) const { return pass_.event != nullptr && pass_.event->type == type; }
  void follow_pointer();
  void follow_finger();
  /// Gives the focus to what the pointer is on, without scrolling to it.
  void point_at(const std::string& id);
  const ControlLayout* neighbour(const ControlLayout& from, Vec2 direction) const;
  void navigate();
  void recover_focus();

  Canvas& canvas_;
  audio::Audio& audio_;
  MenuState& menu_state_;
  MenuPass pass_;
  Vec2 pointer_;
  bool by_finger_ = false;  ///< The event is that of the finger which the menu follows.
  std::vector<ControlLayout> controls_;
  std::string preferred_;
  ControlLayout list_;  ///< The list being declared.
};

}  // namespace stackrun::widgets
