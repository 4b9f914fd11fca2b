// The client's table for the platformer.
#include <fmt/format.h>

#include "client/audio/cue_sounds.hpp"
#include "client/games/game_traits.hpp"
#include "client/views/platformer/arena_view.hpp"
#include "client/views/platformer/race_view.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::games {
namespace {

constexpr auto platformer_icons =
    std::to_array<std::string_view>({"#  L/LLLL", "#  #/ZZZZ", " # O/SSSS", "  #/ TT/TTT"});

settings::Group platformer_key_group(const modes::World& /*world*/, int /*seat*/) {
  return settings::Group::platformer;
}

std::unique_ptr<views::ModeView> make_platformer_view(const modes::Mode& mode, std::string_view scenery) {
  return mode.metric == modes::Metric::time_ticks ? views::make_race_view(scenery)
                                                  : views::make_arena_view(scenery);
}

std::vector<ControlHint> platformer_hints(const modes::Setup& setup, settings::Group /*keys*/, int layout) {
  using enum settings::Action;
  std::vector<ControlHint> hints{{{run_left, run_right}, "Run"}, {{jump}, "Jump"}};
  if (setup.rules.tuning == 0) hints.push_back({{dash}, "Dash"});
  hints.push_back({{look_down, jump}, "Drop through"});
  if (setup.mode->has_retry) hints.push_back({{restart}, "Retry"});
  // The mouse belongs to the first player.
  if (setup.mode->clock == modes::Clock::room && layout <= 1) hints.push_back({{}, "Drag crates"});
  return hints;
}

platformer::Player player_of(const modes::Setup& setup, const platformer::World& world, int seat) {
  const int index = setup.mode->player_of(seat);
  return index < std::ssize(world.players) ? world.players[index] : platformer::Player{};
}

std::string time_or_dash(int ticks) {
  return ticks > 0 ? views::format_time(ticks) : std::string(views::no_value);
}

std::vector<views::Statistic> platformer_statistics(const modes::Setup& setup, const modes::World& own_world,
                                                    int seat) {
  const auto& world = own_world.as<platformer::World>();
  const platformer::Player player = player_of(setup, world, seat);
  if (!world.config().time_trial) {
    return {{"Points", views::format_count(player.score)}, {"Coins", views::format_count(player.coins)}};
  }
  std::vector<views::Statistic> rows{{"Best time", time_or_dash(world.best.finish_ticks)}};
  const platformer::RunTimes& shown = world.best.finish_ticks > 0 ? world.best : world.run;
  constexpr std::ptrdiff_t most_splits = 6;
  for (int index = 0; index < std::min(std::ssize(world.compiled_level->checkpoints), most_splits); ++index) {
    rows.push_back({fmt::format("Split {}", index + 1), time_or_dash(shown.split(index))});
  }
  if (const std::size_t coins = world.compiled_level->coins.size(); coins > 0) {
    rows.push_back({"Coins", fmt::format("{} / {}", player.coins, coins)});
  }
  return rows;
}

float platformer_chart_value(const modes::Setup& setup, const modes::World& own_world, int seat) {
  const auto& world = own_world.as<platformer::World>();
  const platformer::Player player = player_of(setup, world, seat);
  if (setup.mode->metric != modes::Metric::time_ticks) return player.score;
  const Point from_start = player.runner.body.box.centre() - world.compiled_level->spawns.front().centre();
  return static_cast<float>(std::abs(from_start.x) + std::abs(from_start.y)) / platformer::tile_px;
}

std::string_view platformer_chart_label(const modes::Mode& mode) {
  return mode.metric == modes::Metric::time_ticks ? "Tiles from the start" : "Points";
}

}  // namespace

const GameTraits platformer_traits = {
    .heading = "RUN",
    .color = views::palette::coral,
    .icons = platformer_icons,
    .music = audio::Tune::platformer,
    .scenery = "meadow",
    .optional_bots = true,
    .under_touch_controls = true,
    .main_keys = settings::Group::platformer,
    .key_group = platformer_key_group,
    .hints = platformer_hints,
    .make_view = make_platformer_view,
    .play_cue = audio::play_platformer_cue,
    .statistics = platformer_statistics,
    .chart_value = platformer_chart_value,
    .chart_label = platformer_chart_label,
};

}  // namespace stackrun::games
