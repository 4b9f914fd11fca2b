#include "client/screens/shell.hpp"

#include <fmt/format.h>

#include "client/screens/keyboard_screen.hpp"
#include "client/screens/title_screen.hpp"
#include "client/views/backdrop.hpp"
#include "client/views/motion.hpp"

namespace stackrun::screens {
namespace {

using namespace std::chrono_literals;

constexpr net::Time rest_after = 10s;
constexpr net::Time pad_repeat_delay = 350ms;
constexpr net::Time pad_repeat_interval = 60ms;
constexpr float entrance_s = 0.18F;
/// Of sprites that are painted ahead of their use. It takes a small part of a frame.
constexpr int painting_px_per_frame = 24'000;

struct MenuKey {
  Action action;
  Command command;
  std::string_view always;  ///< Works even when it is not bound, so that nobody can lock themselves out.
};
constexpr auto menu_keys = std::to_array<MenuKey>({
    {Action::menu_up, Command::up, "Up"},
    {Action::menu_down, Command::down, "Down"},
    {Action::menu_left, Command::left, "Left"},
    {Action::menu_right, Command::right, "Right"},
    {Action::menu_next, Command::next, "Tab"},
    {Action::menu_previous, Command::previous, ""},
    {Action::confirm, Command::confirm, "Enter"},
    {Action::back, Command::back, "Escape"},
});

float seconds(net::Time time) { return std::chrono::duration<float>(time).count(); }

}  // namespace

Shell::Shell(Outside& outside, audio::Audio& audio, settings::Settings& settings, Canvas& canvas)
    : context_{outside, audio, settings}, canvas_(canvas) {
  open_title(context_);
}

Shell::~Shell() {
  while (!finished()) context_.stack.pop_back();
}

void Shell::return_to_title() {
  context_.stack.front()->close_above();
  settle();
}

void Shell::update(net::Time now, Vec2 window_px) {
  context_.now = now;
  window_px_ = window_px;
  begin_canvas();
  // By index, because a screen may open another.
  for (std::size_t index = 0; index < context_.stack.size(); ++index) {  // NOLINT(modernize-loop-convert)
    if (!context_.stack[index]->closed()) context_.stack[index]->update();
  }
  settle();
  if (repeating_ && now >= repeats_at_ && !finished()) {
    repeats_at_ = now + pad_repeat_interval;
    dispatch(*repeating_);
  }
}

void Shell::settle() {
  auto& stack = context_.stack;
  bool changed = stack.size() != settled_size_;
  for (auto index = std::ssize(stack) - 1; index >= 0; --index) {
    if (!stack[index]->closed()) continue;
    const bool was_top = index == std::ssize(stack) - 1;
    stack.erase(stack.begin() + index);
    changed = true;
    if (was_top && !finished() && !top().closed()) top().uncovered();
  }
  settled_size_ = stack.size();
  if (!changed || finished()) return;
  ++screen_changes_;
  touched_at_ = context_.now;
  context_.outside.log(fmt::format("screen {}", top().name()));
  logged_focus_.clear();
  logged_controls_.clear();
  run_unseen(nullptr, Command::none);
}

void Shell::begin_canvas() {
  context_.area = begin_menu_frame(canvas_, window_px_, context_.settings.scale_percent);
}

void Shell::run_menu(Screen& screen, Pass pass) {
  pass.on_top = &screen == &top();
  pass.clipboard = [this] { return context_.outside.clipboard(); };
  Ui ui(canvas_, context_.audio, screen.memory, std::move(pass));
  screen.menu(ui);
  ui.finish();
}

void Shell::run_unseen(const Event* event, Command command) {
  Screen& screen = top();
  begin_canvas();
  canvas_.clip({});
  run_menu(screen, {event, command});
  if (auto spelling = std::exchange(screen.memory.to_spell, std::nullopt)) {
    open_keyboard(context_, *std::move(spelling),
                  [&screen](const std::string& done) { screen.memory.spelled = done; });
  }
}

void Shell::handle(const Event& event) {
  if (finished()) return;
  touched_at_ = context_.now;
  if (event.type == EventType::close) context_.stack.front()->close();
  if (event.type == EventType::key_down) context_.using_pad = event.pad != 0;
  if (event.type == EventType::key_down && event.pad != 0) {
    (repeating_ = event)->type = EventType::key_repeat;
    repeats_at_ = context_.now + pad_repeat_delay;
  }
  if (event.type == EventType::key_up && repeating_ && repeating_->key == event.key) repeating_.reset();
  for (const auto& screen : context_.stack) screen->overhear(event);
  const int changes_before = screen_changes_;
  if (event.type != EventType::text || !swallows_text_) dispatch(event);
  if (event.type == EventType::key_down) swallows_text_ = screen_changes_ != changes_before;
  if (event.type == EventType::key_up) swallows_text_ = false;
}

void Shell::dispatch(const Event& event) {
  const bool typed = is_typed(event);
  const bool taken = top().closed() || top().handle(event) || (!typed && handle_window_key(event));
  if (!taken && event.type != EventType::key_up)
    run_unseen(&event, typed ? Command::none : command_of(event));
  settle();
}

/// Whether the key belongs to a text field, whatever else it is bound to.
bool Shell::is_typed(const Event& event) {
  const Place* focused = top().memory.focused();
  if (!event.is_press() || event.pad != 0 || focused == nullptr || !focused->takes_text) return false;
  const bool function_key = event.key.size() > 1 && event.key.starts_with('F');
  return !function_key && std::ranges::count(menu_keys, event.key, &MenuKey::always) == 0;
}

bool Shell::handle_window_key(const Event& event) {
  if (event.type != EventType::key_down) return false;
  const std::optional<Action> action = context_.settings.bindings.find(0, Group::window, event.key);
  if (action == Action::fullscreen) context_.settings.fullscreen = !context_.settings.fullscreen;
  if (action == Action::debug_overlay) context_.debug_overlay = !context_.debug_overlay;
  if (action == Action::screenshot) wants_screenshot_ = true;
  return action.has_value();
}

Command Shell::command_of(const Event& event) const {
  if (!event.is_press()) return Command::none;
  const std::optional<Action> action = context_.settings.bindings.find(0, Group::menu, event.key);
  const auto* key = std::ranges::find_if(menu_keys, [&](const MenuKey& each) {
    return action ? each.action == action : each.always == event.key;
  });
  if (key == menu_keys.end()) return Command::none;
  if (event.type == EventType::key_repeat && key->command >= Command::confirm) return Command::none;
  return key->command == Command::next && event.shift ? Command::previous : key->command;
}

std::size_t Shell::lowest_visible() const {
  std::size_t index = context_.stack.size() - 1;
  while (context_.stack[index]->layer() == Layer::dialog) --index;
  return index;
}

Pace Shell::pace() const {
  if (!finished() && context_.stack[lowest_visible()]->layer() == Layer::match) return Pace::playing;
  return context_.now - touched_at_ < rest_after || context_.notices.moving() ? Pace::menu : Pace::resting;
}

void Shell::draw() {
  if (finished()) return;
  context_.elapsed_s = seconds(context_.now - drawn_at_.value_or(context_.now));
  drawn_at_ = context_.now;
  // The backdrop slows to a stop before the frames do.
  const float liveliness = views::smooth(seconds(touched_at_ + rest_after - context_.now) / 2);
  if (!context_.settings.reduced_motion) context_.time_s += std::min(context_.elapsed_s, 0.1F) * liveliness;

  begin_canvas();
  const std::size_t lowest = lowest_visible();
  if (context_.stack[lowest]->layer() == Layer::page) {
    views::draw_backdrop(canvas_, context_.area, context_.time_s);
    context_.audio.play_music(audio::Tune::menu);
  }
  // Of several dialogs, only the last is shown.
  const std::size_t highest = context_.stack.size() - 1;
  draw_screen(*context_.stack[lowest]);
  if (highest != lowest) draw_screen(*context_.stack[highest]);
  for (const auto& screen : context_.stack) screen->draw_over(canvas_);
  context_.notices.draw(canvas_, context_.area, std::min(context_.elapsed_s, 0.25F));
  canvas_.paint_orders(painting_px_per_frame);
  log_changes();
}

void Shell::draw_screen(Screen& screen) {
  screen.age_s += context_.elapsed_s;
  screen.draw(canvas_);
  const float entered = context_.settings.reduced_motion ? 1 : views::ease_out(screen.age_s / entrance_s);
  const auto saved = canvas_.save();
  canvas_.fade(entered);
  if (screen.layer() == Layer::dialog) canvas_.fill(context_.area, palette::night.alpha(0.66F));
  canvas_.translate({0, 14 * (1 - entered)});
  run_menu(screen, {.elapsed_s = context_.elapsed_s});
}

void Shell::log_changes() {
  const Memory& memory = top().memory;
  std::set<std::string> controls;
  for (const Place& place : memory.places) {
    if (place.visible.height <= 0) continue;
    controls.insert(place.id);
    if (logged_controls_.contains(place.id)) continue;
    const Vec2 at = canvas_.to_window(place.visible.centre());
    context_.outside.log(fmt::format("control {:.0f},{:.0f} {}", at.x, at.y, place.id));
  }
  logged_controls_ = std::move(controls);
  if (memory.focus != logged_focus_) context_.outside.log("focus " + (logged_focus_ = memory.focus));
}

}  // namespace stackrun::screens
