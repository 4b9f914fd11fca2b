#include "client/settings/bindings.hpp"

#include <algorithm>

#include "client/platform/keys.hpp"

namespace stackrun::settings {
namespace {

using enum Action;
using enum Group;

constexpr auto actions = std::to_array<ActionInfo>({
    {shift_left, tetris, "shift_left", "Move left", "DpadLeft StickLeft", "Left", "A", "Left"},
    {shift_right, tetris, "shift_right", "Move right", "DpadRight StickRight", "Right", "D", "Right"},
    {soft_drop, tetris, "soft_drop", "Soft drop", "DpadDown StickDown", "Down", "S", "Down"},
    {hard_drop, tetris, "hard_drop", "Hard drop", "DpadUp", "Space", "Space", "Enter"},
    {turn_cw, tetris, "turn_cw", "Rotate right", "PadB", "Up X", "W", "Up"},
    {turn_ccw, tetris, "turn_ccw", "Rotate left", "PadA", "Z LeftCtrl", "Q", "RightCtrl"},
    {turn_half, tetris, "turn_half", "Rotate 180", "PadY", "A", "E", "Period"},
    {hold, tetris, "hold", "Hold", "PadLB PadRB", "C LeftShift", "LeftShift", "RightShift"},
    {undo, tetris, "undo", "Undo (practice)", "PadX", "U Backspace"},
    {aim_random, tetris, "aim_random", "Aim at random", "PadU-", "1"},
    {aim_knockouts, tetris, "aim_knockouts", "Aim for knockouts", "PadV-", "2"},
    {aim_badges, tetris, "aim_badges", "Aim at badges", "PadU+", "3"},
    {aim_attackers, tetris, "aim_attackers", "Aim at attackers", "PadV+", "4"},
    {aim_next, tetris, "aim_next", "Aim at the next rival", "Pad11", "5"},
    {run_left, platformer, "run_left", "Run left", "DpadLeft StickLeft", "Left A", "A", "Left"},
    {run_right, platformer, "run_right", "Run right", "DpadRight StickRight", "Right D", "D", "Right"},
    {look_up, platformer, "look_up", "Up", "DpadUp StickUp", "Up W", "W", "Up"},
    {look_down, platformer, "look_down", "Down", "DpadDown StickDown", "Down S", "S", "Down"},
    {jump, platformer, "jump", "Jump", "PadA PadY", "Space C", "Space", "Enter"},
    {dash, platformer, "dash", "Dash", "PadX PadB", "X LeftShift", "LeftShift", "RightShift"},
    {restart, match, "restart", "Restart", "PadBack", "R"},
    {pause, match, "pause", "Pause and menu", "PadStart", "Escape"},
    {chat, match, "chat", "Chat", "", "T"},
    {menu_up, menu, "menu_up", "Up", "DpadUp StickUp", "Up"},
    {menu_down, menu, "menu_down", "Down", "DpadDown StickDown", "Down"},
    {menu_left, menu, "menu_left", "Left", "DpadLeft StickLeft", "Left"},
    {menu_right, menu, "menu_right", "Right", "DpadRight StickRight", "Right"},
    {menu_next, menu, "menu_next", "Next control", "PadRB", "Tab"},
    {menu_previous, menu, "menu_previous", "Previous control", "PadLB", ""},
    {confirm, menu, "confirm", "Choose", "PadA PadStart", "Enter Space"},
    {back, menu, "back", "Back", "PadB", "Escape"},
    {fullscreen, window, "fullscreen", "Fullscreen", "", "F11"},
    {debug_overlay, window, "debug_overlay", "Debug overlay", "", "F3"},
    {screenshot, window, "screenshot", "Screenshot", "", "F12"},
});
static_assert(actions.size() == action_count && std::ranges::is_sorted(actions, {}, &ActionInfo::action));

void append_names(Keys& keys, std::string_view names) {
  while (!names.empty()) {
    const std::string_view name = names.substr(0, names.find(' '));
    keys.push_back(name);
    names.remove_prefix(std::min(names.size(), name.size() + 1));
  }
}

Keys default_keys(int layout, const ActionInfo& info) {
  const std::array<std::string_view, layout_count> keyboard{info.keyboard, info.left_half, info.right_half};
  Keys keys;
  if (!is_in_layout(info.group, layout)) return keys;
  append_names(keys, keyboard[layout]);
  append_names(keys, info.pad);
  return keys;
}

bool apply_together(Group a, Group b) {
  const auto [first, second] = std::minmax(a, b);
  return first == second || second == window || second == match;
}

}  // namespace

std::span<const ActionInfo> action_table() { return actions; }
const ActionInfo& info_of(Action action) { return actions[static_cast<int>(action)]; }

Bindings::Bindings() {
  for (int layout = 0; layout < layout_count; ++layout) {
    for (const ActionInfo& info : actions) {
      keys_[layout][static_cast<int>(info.action)] = default_keys(layout, info);
    }
  }
}

std::optional<Action> Bindings::find(int layout, Group group, std::string_view key) const {
  for (const ActionInfo& info : actions) {
    if (info.group == group && std::ranges::count(keys(layout, info.action), key) > 0) return info.action;
  }
  return std::nullopt;
}

std::vector<Action> Bindings::bind(int layout, Action action, std::string_view key) {
  std::vector<Action> displaced;
  for (int other = 0; other < layout_count; ++other) {
    // Players who share a window have one keyboard between them, and a gamepad each.
    const bool shares_device = other == layout || (other > 0 && layout > 0 && !platform::is_pad_key(key));
    for (const ActionInfo& info : actions) {
      if (!shares_device || !apply_together(info.group, info_of(action).group)) continue;
      const bool had_it = std::erase(keys_[other][static_cast<int>(info.action)], key) > 0;
      if (had_it && (other != layout || info.action != action)) displaced.push_back(info.action);
    }
  }
  Keys& keys = keys_[layout][static_cast<int>(action)];
  if (keys.size() >= max_keys_per_action) keys.erase(keys.begin());
  keys.push_back(key);
  return displaced;
}

void Bindings::reset(int layout, Group group) {
  for (const ActionInfo& info : actions) {
    if (info.group != group) continue;
    clear(layout, info.action);
    for (const std::string_view key : default_keys(layout, info)) bind(layout, info.action, key);
  }
}

}  // namespace stackrun::settings
