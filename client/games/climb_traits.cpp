// The client's table for Climb.
#include "client/audio/cue_sounds.hpp"
#include "client/games/game_traits.hpp"
#include "client/views/climb/climb_briefing.hpp"
#include "client/views/climb/climb_view.hpp"
#include "client/views/tetris/tetris_stats.hpp"
#include "common/climb/world.hpp"

namespace stackrun::games {
namespace {

constexpr auto climb_icons = std::to_array<std::string_view>({"  #I/ LLI/OOLI"});

settings::Group climb_key_group(const modes::World& world, int seat) {
  return world.as<climb::World>().builds(seat) ? settings::Group::tetris : settings::Group::platformer;
}

std::unique_ptr<views::ModeView> make_wells_view(const modes::Mode& /*mode*/, std::string_view scenery) {
  return views::make_climb_view(scenery);
}

std::vector<ControlHint> climb_hints(const modes::Setup& setup, settings::Group keys, int layout) {
  using enum settings::Action;
  if (keys == settings::Group::tetris) return tetris_traits.hints(setup, keys, layout);
  std::vector<ControlHint> hints{
      {{run_left, run_right}, "Run"}, {{jump}, "Jump"}, {{look_up, dash}, "Dash up"}, {{look_down}, "Point"}};
  if (layout == 0) hints.push_back({{restart}, "Stuck"});
  return hints;
}

std::vector<views::Statistic> climb_statistics(const modes::Setup& /*setup*/, const modes::World& own_world,
                                               int seat) {
  const auto& world = own_world.as<climb::World>();
  const std::optional<int> index = world.well_of(seat);
  const climb::Well* well = index ? &world.wells[*index] : nullptr;
  const climb::Climber* runner = well != nullptr ? well->climber_of(seat) : nullptr;
  std::vector<views::Statistic> rows;
  for (const char* label : {"Role", "Pieces / s", "Lines", "Items", "Mishaps"}) {
    rows.push_back({label, std::string(views::no_value)});
  }
  if (runner != nullptr) {
    rows[0].value = "Runner";
    rows[3].value = views::format_count(runner->items);
    rows[4].value = views::format_count(runner->mishaps);
  } else if (well != nullptr) {
    rows[0].value = "Builder";
    rows[1].value = views::pieces_per_second(well->game.stats);
    rows[2].value = views::format_count(well->game.stats.lines);
  }
  return rows;
}

float climb_chart_value(const modes::Setup& /*setup*/, const modes::World& own_world, int seat) {
  const auto& world = own_world.as<climb::World>();
  const std::optional<int> index = world.well_of(seat);
  return index ? static_cast<float>(world.wells[*index].best_row) : 0;
}

std::string_view climb_chart_label(const modes::Mode& /*mode*/) { return "Height"; }

void draw_role_briefing(views::Canvas& canvas, const views::Rect& area, settings::Group keys, float shown_s) {
  views::draw_climb_briefing(canvas, area, keys == settings::Group::tetris, shown_s);
}

}  // namespace

const GameTraits climb_traits = {
    .heading = "BOTH",
    .color = views::palette::gold,
    .icons = climb_icons,
    .music = audio::Tune::platformer,
    .scenery = "foundry",
    .points_caption = "HEIGHT",
    .hinted_matches = 2,  // One round in each role.
    .main_keys = settings::Group::platformer,
    .key_group = climb_key_group,
    .hints = climb_hints,
    .make_view = make_wells_view,
    .play_cue = audio::play_climb_cue,
    .statistics = climb_statistics,
    .chart_value = climb_chart_value,
    .chart_label = climb_chart_label,
    .draw_briefing = draw_role_briefing,
};

}  // namespace stackrun::games
