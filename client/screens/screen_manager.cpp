#include "client/screens/screen_manager.hpp"

#include <fmt/format.h>

#include "client/screens/dialogs.hpp"
#include "client/screens/keyboard_screen.hpp"
#include "client/views/animation.hpp"
#include "client/views/backdrop.hpp"

namespace stackrun::screens {
namespace {

using namespace std::chrono_literals;

constexpr net::Time idle_after = 10s;
constexpr net::Time pad_repeat_delay = 350ms;
constexpr net::Time pad_repeat_interval = 60ms;
constexpr float entrance_s = 0.18F;
/// The budget for preloading sprites, which takes a small part of a frame.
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

void forget_pointer(MenuState& menu_state) {
  menu_state.gesture = {};
  menu_state.held.clear();
}

void track_held_keys(std::vector<Event>& held, const Event& event) {
  if (event.type == EventType::focus_lost) held.clear();
  if (event.type != EventType::key_down && event.type != EventType::key_up) return;
  std::erase_if(held, [&](const Event& press) { return press.key == event.key && press.pad == event.pad; });
  if (event.type == EventType::key_down) held.push_back(event);
}

}  // namespace

ScreenManager::ScreenManager(PlatformServices& services, audio::Audio& audio, settings::Settings& settings,
                             Canvas& canvas)
    : context_{services, audio, settings}, canvas_(canvas) {}

ScreenManager::~ScreenManager() {
  while (!finished()) context_.stack.pop_back();
}

std::optional<Rect> ScreenManager::text_field_px() {
  const ControlLayout* focused = top().menu_state.focused();
  if (focused == nullptr || !focused->takes_text) return std::nullopt;
  return Rect{focused->visible.origin() * context_.pixels_per_unit,
              focused->visible.size() * context_.pixels_per_unit};
}

void ScreenManager::return_to_first_screen() {
  context_.stack.front()->close_above();
  apply_stack_changes();
}

void ScreenManager::update(net::Time now, Vec2 window_px) {
  context_.now = now;
  window_px_ = window_px;
  if (context_.using_touch && fingers_down_ == 0) sized_for_touch_ = true;
  begin_canvas();
  // By index, because a screen may open another.
  for (std::size_t index = 0; index < context_.stack.size(); ++index) {  // NOLINT(modernize-loop-convert)
    if (!context_.stack[index]->closed()) context_.stack[index]->update();
  }
  apply_stack_changes();
  if (repeating_ && now >= repeats_at_ && !finished()) {
    repeats_at_ = now + pad_repeat_interval;
    dispatch(*repeating_);
  }
}

void ScreenManager::apply_stack_changes() {
  auto& stack = context_.stack;
  bool changed = stack.size() != known_stack_size_;
  for (auto index = std::ssize(stack) - 1; index >= 0; --index) {
    if (!stack[index]->closed()) continue;
    const bool was_top = index == std::ssize(stack) - 1;
    stack.erase(stack.begin() + index);
    changed = true;
    if (was_top && !finished() && !top().closed()) top().uncovered();
  }
  known_stack_size_ = stack.size();
  if (!changed || finished()) return;
  ++screen_changes_;
  last_input_at_ = context_.now;
  context_.services.log(fmt::format("screen {}", top().name()));
  logged_focus_.clear();
  logged_controls_.clear();
  // A finger that was down before this screen came to the top means nothing to it.
  forget_pointer(top().menu_state);
  run_menu_hidden(nullptr, Command::none);
}

void ScreenManager::begin_canvas() {
  context_.area = begin_menu_frame(canvas_, window_px_, context_.settings.scale_percent,
                                   {context_.pixel_density, sized_for_touch_});
  context_.pixels_per_unit = canvas_.pixels_per_unit();
}

void ScreenManager::run_menu(Screen& screen, MenuPass pass) {
  pass.on_top = &screen == &top();
  pass.compact = context_.compact();
  pass.using_touch = context_.using_touch;
  pass.clipboard = [this] { return context_.services.clipboard(); };
  Ui ui(canvas_, context_.audio, screen.menu_state, std::move(pass));
  screen.menu(ui);
  ui.finish();
}

void ScreenManager::run_menu_hidden(const Event* event, Command command) {
  Screen& screen = top();
  begin_canvas();
  canvas_.clip({});
  run_menu(screen, {event, command});
  if (auto entry = std::exchange(screen.menu_state.keyboard_request, std::nullopt)) {
    open_keyboard(context_, *std::move(entry),
                  [&screen](const std::string& done) { screen.menu_state.keyboard_result = done; });
  }
}

void ScreenManager::handle(const Event& event) {
  if (finished()) return;
  last_input_at_ = context_.now;
  if (event.type == EventType::close) close_window();
  note_device(event);
  if (event.type == EventType::key_down && event.pad != 0) {
    (repeating_ = event)->type = EventType::key_repeat;
    repeats_at_ = context_.now + pad_repeat_delay;
  }
  if (event.type == EventType::key_up && repeating_ && repeating_->key == event.key) repeating_.reset();
  track_held_keys(context_.held_keys, event);
  for (const auto& screen : context_.stack) screen->observe(event);
  const int changes_before = screen_changes_;
  if (event.type != EventType::text || !swallows_text_) dispatch(event);
  if (event.type == EventType::key_down) swallows_text_ = screen_changes_ != changes_before;
  if (event.type == EventType::key_up) swallows_text_ = false;
}

void ScreenManager::note_device(const Event& event) {
  if (event.type == EventType::touch_down) {
    ++fingers_down_;
    context_.using_touch = true;
    context_.using_pad = false;
  }
  if (event.type == EventType::touch_up) fingers_down_ = std::max(0, fingers_down_ - 1);
  if (event.type == EventType::mouse_down) context_.using_touch = false;
  // The platform lifts every finger as the focus goes, and that is no tap.
  if (event.type == EventType::focus_lost) forget_pointer(top().menu_state);
  if (event.type != EventType::key_down) return;
  context_.using_pad = event.pad != 0;
  // A phone's own keyboard sends these too.
  const bool edits = event.key == "Backspace" || event.key == "Enter" || is_typed(event);
  if (!edits) context_.using_touch = false;
}

/// Asks first if something would be lost, unless that question is already open.
void ScreenManager::close_window() {
  Screen& first = *context_.stack.front();
  std::string cost;
  for (const auto& screen : context_.stack) cost += screen->cost_of_closing();
  if (cost.empty() || &top() == quit_question_) return first.close();
  open_question(context_, "Quit the game?", cost, {{"Stay"}, {"Quit", [&first] { first.close(); }}});
  quit_question_ = &top();
}

void ScreenManager::dispatch(const Event& event) {
  const bool typed = is_typed(event);
  const bool taken = top().closed() || top().handle(event) || (!typed && handle_window_key(event));
  if (!taken && event.type != EventType::key_up)
    run_menu_hidden(&event, typed ? Command::none : command_of(event));
  apply_stack_changes();
}

/// Whether the key belongs to a text field, whatever else it is bound to.
bool ScreenManager::is_typed(const Event& event) {
  const ControlLayout* focused = top().menu_state.focused();
  if (!event.is_press() || event.pad != 0 || focused == nullptr || !focused->takes_text) return false;
  const bool function_key = event.key.size() > 1 && event.key.starts_with('F');
  return !function_key && std::ranges::count(menu_keys, event.key, &MenuKey::always) == 0;
}

bool ScreenManager::handle_window_key(const Event& event) {
  if (event.type != EventType::key_down) return false;
  const std::optional<Action> action = context_.settings.bindings.find(0, Group::window, event.key);
  if (action == Action::fullscreen) context_.settings.fullscreen = !context_.settings.fullscreen;
  if (action == Action::debug_overlay) context_.debug_overlay = !context_.debug_overlay;
  if (action == Action::screenshot) wants_screenshot_ = true;
  return action.has_value();
}

Command ScreenManager::command_of(const Event& event) const {
  if (!event.is_press()) return Command::none;
  const std::optional<Action> action = context_.settings.bindings.find(0, Group::menu, event.key);
  const auto key = std::ranges::find_if(menu_keys, [&](const MenuKey& each) {
    return action ? each.action == action : each.always == event.key;
  });
  if (key == menu_keys.end()) return Command::none;
  if (event.type == EventType::key_repeat && key->command >= Command::confirm) return Command::none;
  return key->command == Command::next && event.shift ? Command::previous : key->command;
}

std::size_t ScreenManager::lowest_visible() const {
  std::size_t index = context_.stack.size() - 1;
  while (context_.stack[index]->layer() == Layer::dialog) --index;
  return index;
}

FrameRate ScreenManager::frame_rate() const {
  if (!finished() && context_.stack[lowest_visible()]->layer() == Layer::match) return FrameRate::playing;
  return context_.now - last_input_at_ < idle_after || context_.notices.animating() ? FrameRate::menu
                                                                                    : FrameRate::idle;
}

void ScreenManager::draw() {
  if (finished()) return;
  context_.elapsed_s = seconds(context_.now - drawn_at_.value_or(context_.now));
  drawn_at_ = context_.now;
  // The backdrop slows to a stop before the frames do.
  const float backdrop_speed = views::smooth(seconds(last_input_at_ + idle_after - context_.now) / 2);
  if (!context_.settings.reduced_motion)
    context_.time_s += std::min(context_.elapsed_s, 0.1F) * backdrop_speed;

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
  canvas_.paint_queued_sprites(painting_px_per_frame);
  log_changes();
}

void ScreenManager::draw_screen(Screen& screen) {
  screen.age_s += context_.elapsed_s;
  screen.draw(canvas_);
  const float entered = context_.settings.reduced_motion ? 1 : views::ease_out(screen.age_s / entrance_s);
  const auto saved = canvas_.save();
  canvas_.fade(entered);
  if (screen.layer() == Layer::dialog) canvas_.fill(context_.area, palette::night.alpha(0.66F));
  canvas_.translate({0, 14 * (1 - entered)});
  run_menu(screen, {.elapsed_s = context_.elapsed_s});
}

void ScreenManager::log_changes() {
  const MenuState& menu_state = top().menu_state;
  std::map<std::string, Vec2> controls;
  for (const ControlLayout& control : menu_state.controls) {
    if (control.visible.height <= 0) continue;
    const Vec2 at = controls[control.id] = canvas_.to_window(control.visible.centre());
    // A finger cannot go to a control with Tab, so it is also told when one moves.
    const auto logged = logged_controls_.find(control.id);
    if (logged != logged_controls_.end() && (logged->second == at || !context_.using_touch)) continue;
    context_.services.log(fmt::format("control {:.0f},{:.0f} {}", at.x, at.y, control.id));
  }
  logged_controls_ = std::move(controls);
  if (menu_state.focus != logged_focus_) context_.services.log("focus " + (logged_focus_ = menu_state.focus));
}

}  // namespace stackrun::screens
