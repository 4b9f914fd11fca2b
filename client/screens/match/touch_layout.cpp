#include "client/screens/match/touch_layout.hpp"

#include "client/games/game_traits.hpp"
#include "client/screens/shared/hints.hpp"

namespace stackrun::screens {
namespace {

constexpr Vec2 shortcut_size{58, 46};
/// A phone's own gestures start at its bottom edge.
constexpr float bottom_margin = 10;
/// Sideways, the shortcuts are beneath the ping and a level's score bar, which grow with the window.
constexpr float shortcuts_top_share = 0.13F;

// Areas are shares of a thumb's zone.
constexpr auto tetris_left = std::to_array<TouchButton>({
    {Action::shift_left, {0, 0.1, 0.5, 0.56}, SlideGroup::directions},
    {Action::shift_right, {0.5, 0.1, 0.5, 0.56}, SlideGroup::directions},
    {Action::soft_drop, {0, 0.66, 1, 0.34}, SlideGroup::directions},
});
constexpr auto tetris_right = std::to_array<TouchButton>({
    {Action::hold, {0, 0, 0.5, 0.27}},
    {Action::turn_half, {0.5, 0, 0.5, 0.27}},
    {Action::turn_ccw, {0, 0.27, 0.5, 0.39}},
    {Action::turn_cw, {0.5, 0.27, 0.5, 0.39}},
    {Action::hard_drop, {0, 0.66, 1, 0.34}},
});
constexpr auto runner_left = std::to_array<TouchButton>({
    {Action::run_left, {0, 0.28, 0.5, 0.45}, SlideGroup::directions, {0, 0, 0.27, 1}},
    {Action::run_right, {0.5, 0.28, 0.5, 0.45}, SlideGroup::directions, {0.73, 0, 0.27, 1}},
    {Action::look_up, {0.27, 0, 0.46, 0.28}, SlideGroup::directions, {0, 0, 1, 0.28}},
    {Action::look_down, {0.27, 0.73, 0.46, 0.27}, SlideGroup::directions, {0, 0.73, 1, 0.27}},
});
constexpr auto runner_right = std::to_array<TouchButton>({
    {Action::dash, {0, 0.36, 0.45, 0.55}, SlideGroup::moves},
    {Action::jump, {0.45, 0.28, 0.55, 0.63}, SlideGroup::moves},
});
constexpr std::array optional_shortcuts{Action::restart,       Action::undo,       Action::aim_random,
                                        Action::aim_knockouts, Action::aim_badges, Action::aim_attackers};

Rect share_of(const Rect& zone, const Rect& share) {
  return {zone.at(share.x, share.y), {zone.width * share.width, zone.height * share.height}};
}

void place_buttons(std::vector<TouchButton>& buttons, const Rect& zone, std::span<const TouchButton> shares) {
  for (const TouchButton& each : shares)
    buttons.push_back({each.action, share_of(zone, each.area), each.group, share_of(zone, each.diagonals)});
}

}  // namespace

TouchZones touch_zones(const Rect& window, const modes::Mode& mode, bool seated) {
  TouchZones zones{.game = window};
  const bool upright = is_narrow(window);
  const Vec2 thumb = upright ? Vec2{std::min(window.width / 2 - gap, 230.0F),
                                    std::clamp(0.25F * window.height, 176.0F, 220.0F)}
                             : Vec2{std::clamp(0.23F * window.width, 3 * shortcut_size.x, 220.0F), 190};
  const float thumb_top = window.bottom() - bottom_margin - thumb.y;
  zones.left_thumb = {{window.x + 2, thumb_top}, thumb};
  zones.right_thumb = {{window.right() - 2 - thumb.x, thumb_top}, thumb};
  if (upright) {
    zones.shortcuts = cut_top(zones.game, shortcut_size.y, 0);
    zones.margin = inset(zones.shortcuts, 30);
    cut_left(zones.margin, 2 * shortcut_size.x - 30);
    if (seated) zones.game.height = thumb_top - zones.game.y;
  } else {
    zones.shortcuts = {zones.right_thumb.x, shortcuts_top_share * window.height, thumb.x,
                       2 * shortcut_size.y};
    zones.margin = {zones.left_thumb.x, 0, thumb.x, std::min(thumb_top, 200.0F)};
    if (seated && !games::traits_of(mode).under_touch_controls) zones.game = inset(window, thumb.x + 2);
  }
  return zones;
}

Rect match_area(const ScreenContext& context, const modes::Mode& mode, bool seated, int hint_lines) {
  if (context.using_touch) return touch_zones(context.area, mode, seated).game;
  Rect area = context.area;
  cut_bottom(area, hint_line_height * static_cast<float>(hint_lines), 0);
  return area;
}

std::vector<TouchButton> touch_buttons(const TouchZones& zones, const modes::Setup& setup,
                                       std::optional<Group> keys, bool playing) {
  std::vector<games::ControlHint> hints;
  if (keys) hints = games::traits_of(*setup.mode).hints(setup, *keys, 0);
  const auto applies = [&](Action action) {
    return std::ranges::any_of(
        hints, [&](const games::ControlHint& hint) { return std::ranges::count(hint.actions, action) > 0; });
  };
  std::vector<TouchButton> buttons;
  const auto add_shortcut = [&](Action action) {
    const Rect& zone = zones.shortcuts;
    const auto across = static_cast<std::size_t>(zone.width / shortcut_size.x + 0.01F);
    const std::size_t line = buttons.size() / across;
    const float along = shortcut_size.x * static_cast<float>(buttons.size() % across);
    // They start from the window's nearer edge.
    const float x = zone.x > 0 ? zone.right() - shortcut_size.x - along : along;
    buttons.push_back({action, {{x, zone.y + shortcut_size.y * static_cast<float>(line)}, shortcut_size}});
  };
  add_shortcut(Action::pause);
  for (const Action action : optional_shortcuts) {
    if (applies(action) && (playing || action == Action::restart)) add_shortcut(action);
  }
  if (!playing) return buttons;
  if (keys == Group::tetris) {
    place_buttons(buttons, zones.left_thumb, tetris_left);
    place_buttons(buttons, zones.right_thumb, tetris_right);
  } else {
    place_buttons(buttons, zones.left_thumb, runner_left);
    place_buttons(buttons, zones.right_thumb, std::span(runner_right).subspan(applies(Action::dash) ? 0 : 1));
  }
  return buttons;
}

}  // namespace stackrun::screens
