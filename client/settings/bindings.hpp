// Everything that a key or a gamepad control can do, and which ones do it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace stackrun::settings {

/// When an action applies. Groups that never apply together may use the same key.
enum class Group { tetris, platformer, match, menu, window };

// clang-format off
enum class Action {
  shift_left, shift_right, soft_drop, hard_drop, turn_cw, turn_ccw, turn_half, hold, undo,
  aim_random, aim_knockouts, aim_badges, aim_attackers, aim_next,
  run_left, run_right, look_up, look_down, jump, dash,
  restart, pause, chat,
  menu_up, menu_down, menu_left, menu_right, menu_next, menu_previous, confirm, back,
  fullscreen, debug_overlay, screenshot,
  last = screenshot,
};
// clang-format on
inline constexpr int action_count = static_cast<int>(Action::last) + 1;

struct ActionInfo {
  Action action;
  Group group;
  std::string_view name;  ///< In the settings file.
  std::string_view label;
  // The defaults, as names with spaces between them.
  std::string_view pad;
  std::string_view keyboard;
  std::string_view left_half;  ///< For the first of several players at one keyboard.
  std::string_view right_half;
};

std::span<const ActionInfo> action_table();
const ActionInfo& info_of(Action action);

/// Layout 0 is for somebody alone at the window, and 1 to 4 are for players who share it.
inline constexpr int layout_count = 5;
inline constexpr std::array<std::string_view, layout_count> layout_names{"alone", "player1", "player2",
                                                                         "player3", "player4"};
inline constexpr std::size_t max_keys_per_action = 6;

/// Only layout 0 has the actions that are not part of a game.
constexpr bool is_in_layout(Group group, int layout) { return layout == 0 || group <= Group::platformer; }

/// Names from client/platform/keys.hpp.
using Keys = std::vector<std::string_view>;

class Bindings {
 public:
  Bindings();
  bool operator==(const Bindings&) const = default;

  const Keys& keys(int layout, Action action) const { return keys_[layout][static_cast<int>(action)]; }
  std::optional<Action> find(int layout, Group group, std::string_view key) const;

  /// Adds a key, in place of the oldest if there are too many, and takes it from every action that it would
  /// clash with. Gives those.
  std::vector<Action> bind(int layout, Action action, std::string_view key);
  void unbind(int layout, Action action, std::string_view key) {
    std::erase(keys_[layout][static_cast<int>(action)], key);
  }
  void clear(int layout, Action action) { keys_[layout][static_cast<int>(action)].clear(); }
  void reset(int layout, Group group);

 private:
  std::array<std::array<Keys, action_count>, layout_count> keys_;
};

}  // namespace stackrun::settings
