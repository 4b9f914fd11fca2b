// Immediate-mode menus: focus, navigation and scrolling, the same for keyboard, mouse and gamepad.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "client/audio/audio.hpp"
#include "client/platform/event.hpp"
#include "client/widgets/layout.hpp"

namespace stackrun::widgets {

using views::Canvas;
using views::Color;

/// What a key means in a menu.
enum class Command { none, up, down, left, right, next, previous, confirm, back };

/// A control, as the last pass laid it out.
struct Place {
  std::string id;
  Rect area;
  Rect visible;      ///< What its list shows of it.
  std::string list;  ///< Empty outside one.
  bool takes_text = false;
};

/// What kind of text a field takes. Its id and placeholder must be literals.
struct Field {
  std::string_view id;
  std::string_view placeholder;
  int max_characters = 200;
  bool secret = false;
  bool labelled = true;  ///< The id is written to the left of the text.
};

/// A field's text while it is edited with the on-screen keyboard.
struct Spelling {
  Field field;
  std::string text;
};

/// What one screen's menu remembers between passes.
struct Memory {
  std::string focus;
  std::string held;  ///< What the mouse button went down on.
  Vec2 held_at;
  std::vector<Place> places;
  std::map<std::string, float, std::less<>> glows;
  std::map<std::string, float, std::less<>> scrolls;
  std::size_t cursor = std::string::npos;  ///< In the focused text field, in bytes.
  bool pointing = false;                   ///< The mouse, and not a key, last moved the focus.
  bool wants_focus_shown = true;

  /// A text field asks for the on-screen keyboard by setting `to_spell`, and takes `spelled` when it comes.
  std::optional<Spelling> to_spell;
  std::optional<std::string> spelled;

  const Place* focused() const;
};

/// What a control's owner needs to know in this pass.
struct Touch {
  bool focused = false;
  float glow = 0;  ///< Follows `focused` smoothly.
  bool activated = false;
  std::optional<Vec2> click;  ///< Where, if the mouse activated it.
  std::optional<Vec2> drag;   ///< Where the pointer is, while its button is held from here.
};

struct Pass {
  const platform::Event* event = nullptr;  ///< Null in the pass that is shown.
  Command command = Command::none;
  float elapsed_s = 0;
  bool on_top = true;  ///< Otherwise no control looks focused.
  std::function<std::string()> clipboard;
};

/// One pass over a screen's controls. A frame has a pass for each event, so that they act in order, and then
/// one that is shown.
class Ui {
 public:
  Ui(Canvas& canvas, audio::Audio& audio, Memory& memory, Pass pass);
  /// Moves the focus by whatever no control has taken.
  void finish();

  Canvas& canvas() { return canvas_; }
  Memory& memory() { return memory_; }
  const Pass& pass() const { return pass_; }
  void sound(audio::Effect effect) { audio_.play(effect); }

  /// Declares a control. Its id is unique in the screen, and the order of declaration is that of Tab.
  Touch touch(std::string_view id, const Rect& area, bool takes_text = false);
  /// Gives the focus to this control if none has it. Otherwise it goes to the first.
  void prefer(std::string_view id) { preferred_ = id; }
  void focus(std::string_view id);
  /// True once, if this is the pass's command.
  bool take(Command command);
  /// -1 for left, 1 for right, or 0.
  int take_step() { return take(Command::left) ? -1 : take(Command::right) ? 1 : 0; }
  /// For something that only the mouse needs, because it has a key of its own.
  bool clicked(const Rect& area) const;

  /// Rows that scroll by wheel, and to keep the focus in view. `draw` cuts its rows off the top of the
  /// rectangle that it is given.
  void list(std::string_view id, const Rect& area, const std::function<void(Rect& rows)>& draw);

 private:
  bool is(platform::EventType type) const { return pass_.event != nullptr && pass_.event->type == type; }
  void follow_pointer();
  const Place* neighbour(const Place& from, Vec2 way) const;
  void navigate();
  void recover_focus();

  Canvas& canvas_;
  audio::Audio& audio_;
  Memory& memory_;
  Pass pass_;
  Vec2 pointer_;
  std::vector<Place> places_;
  std::string preferred_;
  Place list_;  ///< The list being declared.
};

}  // namespace stackrun::widgets
