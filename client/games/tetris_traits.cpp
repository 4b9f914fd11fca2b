// The client's table for Tetris.
#include "client/audio/cue_sounds.hpp"
#include "client/games/game_traits.hpp"
#include "client/views/tetris/boards_view.hpp"
#include "client/views/tetris/royale_view.hpp"
#include "client/views/tetris/tetris_stats.hpp"

namespace stackrun::games {
namespace {

constexpr auto tetris_icons =
    std::to_array<std::string_view>({" T /TTT", "IIII", "OO/OO", "G G/GGG", " SS/SS ", "ZZ / ZZ", "J  /JJJ"});

settings::Group tetris_key_group(const modes::World& /*world*/, int /*seat*/) {
  return settings::Group::tetris;
}

std::unique_ptr<views::ModeView> make_tetris_view(const modes::Mode& mode, std::string_view scenery) {
  return mode.has_targeting ? views::make_royale_view(scenery) : views::make_boards_view(scenery);
}

std::vector<ControlHint> tetris_hints(const modes::Setup& setup, settings::Group /*keys*/, int /*layout*/) {
  using enum settings::Action;
  const modes::Mode& mode = *setup.mode;
  std::vector<ControlHint> hints{{{shift_left, shift_right}, "Move"},
                                 {{turn_cw, turn_ccw, turn_half}, "Rotate"},
                                 {{soft_drop}, "Soft drop"},
                                 {{hard_drop}, "Hard drop"},
                                 {{hold}, "Hold"}};
  if (mode.has_undo) hints.push_back({{undo}, "Undo"});
  if (mode.min_players == 1 && setup.seats.size() <= 1) hints.push_back({{restart}, "Restart"});
  if (mode.has_targeting) hints.push_back({{aim_random, aim_knockouts, aim_badges, aim_attackers}, "Aim"});
  return hints;
}

std::vector<views::Statistic> tetris_statistics(const modes::Setup& setup, const modes::World& own_world,
                                                int /*seat*/) {
  const modes::Mode& mode = *setup.mode;
  const auto& world = own_world.as<tetris::World>();
  const tetris::Stats& stats = world.stats;
  const bool battle = mode.metric == modes::Metric::attack_lines;
  std::vector<views::Statistic> rows{
      {"Time", views::format_time(stats.ticks)},
      {"Pieces / s", views::pieces_per_second(stats)},
      {"Attack / min", views::attack_per_minute(stats)},
      {"Keys / piece", views::keys_per_piece(stats)},
      {"Finesse faults", views::format_count(stats.finesse_faults)},
      {"Lines", views::format_count(stats.lines)},
      {"Pieces", views::format_count(stats.pieces)},
      {battle ? "Attack" : "Score", views::format_count(battle ? stats.attack : stats.score)}};
  if (mode.has_targeting) rows.push_back({"Knockouts", views::format_count(world.targeting.knockouts)});
  if (world.config.speed_curve == tetris::SpeedCurve::by_lines)
    rows.push_back({"Level", views::format_count(world.level())});
  return rows;
}

float tetris_chart_value(const modes::Setup& setup, const modes::World& world, int /*seat*/) {
  const tetris::Stats& stats = world.as<tetris::World>().stats;
  switch (setup.mode->metric) {
    case modes::Metric::points: return static_cast<float>(stats.score);
    case modes::Metric::time_ticks: return static_cast<float>(stats.lines);
    case modes::Metric::attack_lines: return static_cast<float>(stats.attack);
  }
  return 0;
}

std::string_view tetris_chart_label(const modes::Mode& mode) {
  switch (mode.metric) {
    case modes::Metric::points: return "Score";
    case modes::Metric::time_ticks: return "Lines";
    case modes::Metric::attack_lines: return "Attack";
  }
  return {};
}

std::string_view tetris_goal_headline(const modes::World& own_world) {
  const auto& world = own_world.as<tetris::World>();
  if (world.status != tetris::Status::finished) return {};
  return world.config.goal == tetris::Goal::ticks ? "Time is up" : "Finished";
}

}  // namespace

const GameTraits tetris_traits = {
    .heading = "STACK",
    .color = views::palette::accent,
    .icons = tetris_icons,
    .music = audio::Tune::tetris,
    .scenery = "glacier",
    .main_keys = settings::Group::tetris,
    .key_group = tetris_key_group,
    .hints = tetris_hints,
    .make_view = make_tetris_view,
    .play_cue = audio::play_tetris_cue,
    .statistics = tetris_statistics,
    .chart_value = tetris_chart_value,
    .chart_label = tetris_chart_label,
    .goal_headline = tetris_goal_headline,
};

}  // namespace stackrun::games
