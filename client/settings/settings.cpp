#include "client/settings/settings.hpp"

#include <fmt/format.h>

#include "common/bots/bot.hpp"

namespace stackrun::settings {
namespace {

template <auto Member>
Option::Field own(Settings& settings) {
  return &(settings.*Member);
}

template <auto Member>
Option::Field handling(Settings& settings) {
  return &(settings.handling.*Member);
}

template <auto Member>
Option::Field rule(Settings& settings) {
  return &(settings.rules.*Member);
}

using modes::Rules;
using tetris::Handling;

constexpr auto options = std::to_array<Option>({
    {"handling", "das_ms", "Auto-shift delay (DAS)", handling<&Handling::das_ms>, 17, 333, 1, "ms"},
    {"handling", "arr_ms", "Auto-shift repeat (ARR)", handling<&Handling::arr_ms>, 0, 83, 1, "ms"},
    {"handling", "soft_drop_factor", "Soft drop speed", handling<&Handling::soft_drop_factor>, 5, 40, 1, "×",
     "instant"},
    {"handling", "das_cut_ms", "Auto-shift cut (DCD)", handling<&Handling::das_cut_ms>, 0, 333, 1, "ms"},
    {"handling", "reversal_drops_charge", "Changing direction resets DAS",
     handling<&Handling::reversal_drops_charge>},
    {"handling", "guard_hard_drop", "Prevent accidental hard drops", handling<&Handling::guard_hard_drop>},
    {"handling", "soft_drop_first", "Soft drop before auto-shift", handling<&Handling::soft_drop_first>},
    {"handling", "guard_soft_drop", "Prevent accidental soft drops", handling<&Handling::guard_soft_drop>},
    {"handling", "initial_hold", "Initial hold (IHS)", handling<&Handling::initial_hold>},
    {"handling", "initial_rotation", "Initial rotation (IRS)", handling<&Handling::initial_rotation>},
    {"sound", "master_percent", "Volume", own<&Settings::master_percent>, 0, 100, 5, "%"},
    {"sound", "effects_percent", "Effects", own<&Settings::effects_percent>, 0, 100, 5, "%"},
    {"sound", "music_percent", "Music", own<&Settings::music_percent>, 0, 100, 5, "%"},
    {"display", "fullscreen", "Fullscreen", own<&Settings::fullscreen>},
    {"display", "vsync", "Vertical sync", own<&Settings::vsync>},
    {"display", "frame_cap", "Frame cap", own<&Settings::frame_cap>, 30, 360, 6, " fps", "none"},
    {"display", "scale_percent", "Interface scale", own<&Settings::scale_percent>, 70, 120, 5, "%"},
    {"display", "patterns", "Colour-blind patterns", own<&Settings::patterns>},
    {"display", "reduced_motion", "Reduced motion", own<&Settings::reduced_motion>},
    {"play", "attack", "", rule<&Rules::attack>},
    {"play", "kicks", "", rule<&Rules::kicks>},
    {"play", "tuning", "", rule<&Rules::tuning>},
    {"play", "bot_skill", "", own<&Settings::bot_skill>, 1, bots::max_skill},
    {"play", "ghost", "", own<&Settings::ghost>},
});

}  // namespace

Rules rule_set_of(const Rules& chosen) {
  return {.attack = chosen.attack, .kicks = chosen.kicks, .tuning = chosen.tuning};
}

void Settings::remember_rule_set(const Rules& chosen) { rules = rule_set_of(chosen); }

void Settings::remember_server(const std::string& address) {
  std::erase(recent_servers, address);
  recent_servers.insert(recent_servers.begin(), address);
  if (recent_servers.size() > max_recent_servers) recent_servers.pop_back();
}

std::span<const Option> option_table() { return options; }

std::string describe(const Option& option, int value) {
  if (value == 0 && !option.zero_means.empty()) return std::string(option.zero_means);
  if (option.unit != "ms") return fmt::format("{}{}", value, option.unit);
  return fmt::format("{} ms · {:.1f} frames", value, value * ticks_per_second / 1000.0);
}

}  // namespace stackrun::settings
