#include "client/views/level_themes.hpp"

namespace stackrun::views {
namespace {

// clang-format off
constexpr std::array themes{
    LevelTheme{.name = "meadow", .skyline = Skyline::hills, .sky = rgb(0x2F72CC), .horizon = rgb(0xA4DCE8),
         .distance = rgb(0x2A7078), .light = rgb(0xFFF8DC), .weather_color = rgb(0xFFF6C0), .wind = {0.03, -0.008},
         .rock = rgb(0x94603F), .depth = rgb(0x2B1B22), .cap = rgb(0x74D64F)},
    LevelTheme{.name = "cavern", .skyline = Skyline::cave, .sky = rgb(0x14244A), .horizon = rgb(0x28648A),
         .distance = rgb(0x1A2C52), .light = rgb(0x58F0DC), .weather_color = rgb(0x7CFFE4), .wind = {0.004, -0.012},
         .rock = rgb(0x6560A0), .depth = rgb(0x100E22), .cap = rgb(0x3ED6B4)},
    LevelTheme{.name = "glacier", .skyline = Skyline::peaks, .sky = rgb(0x111E4A), .horizon = rgb(0x7FA8D8),
         .distance = rgb(0x2A4580), .light = rgb(0xE8F4FF), .stars = 0.7F, .weather_color = white, .wind = {-0.07, 0.09},
         .rock = rgb(0x586A9C), .depth = rgb(0x10162E), .cap = rgb(0xF2F8FF)},
    LevelTheme{.name = "dusk", .skyline = Skyline::mesas, .sky = rgb(0x2E1F5E), .horizon = rgb(0xFF9468),
         .distance = rgb(0x55265E), .light = rgb(0xFFE0A0), .stars = 0.5F, .weather_color = rgb(0xFFC8B0), .wind = {0.06, 0.012},
         .rock = rgb(0xA8525A), .depth = rgb(0x220F2A), .cap = rgb(0xFFBE6A)},
    LevelTheme{.name = "foundry", .skyline = Skyline::towers, .sky = rgb(0x130D1C), .horizon = rgb(0x9C3E24),
         .distance = rgb(0x24141F), .light = rgb(0xFFA040), .weather_color = rgb(0xFF9A3C), .wind = {0.02, -0.07},
         .rock = rgb(0x656B84), .depth = rgb(0x12121C), .cap = rgb(0xF5B83C)}};

constexpr LevelTheme night{.name = "night", .skyline = Skyline::peaks, .sky = rgb(0x080A1E), .horizon = rgb(0x54398A),
                     .distance = rgb(0x0C0F28), .light = rgb(0xB9B4F0), .stars = 1, .weather_color = rgb(0x8FA8FF),
                     .wind = {0.006, -0.012}};
// clang-format on

}  // namespace

std::span<const LevelTheme> level_themes() { return themes; }

const LevelTheme& theme_named(std::string_view name) {
  for (const LevelTheme& theme : themes) {
    if (theme.name == name) return theme;
  }
  return themes.front();
}

const LevelTheme& night_theme() { return night; }

}  // namespace stackrun::views
