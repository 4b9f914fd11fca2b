#include "client/views/platformer/arena_view.hpp"

#include <fmt/format.h>

#include "client/views/animation.hpp"
#include "client/views/format.hpp"
#include "client/views/hud.hpp"
#include "client/views/platformer/level_view.hpp"

namespace stackrun::views {
namespace {

constexpr float bar_height = 36;
constexpr std::size_t max_score_popups = 16;

struct TeamScore {
  int team = 0;
  std::string names;
  int score = 0;
  bool own = false;
};

std::vector<TeamScore> team_scores_of(const SceneFrame& frame, const platformer::World& world) {
  std::vector<TeamScore> team_scores;
  for (int seat = 0; seat < frame.seat_count; ++seat) {
    const platformer::Player* player = player_of(frame, seat);
    if (player == nullptr) continue;
    auto team_score = std::ranges::find(team_scores, player->team, &TeamScore::team);
    if (team_score == team_scores.end())
      team_score = team_scores.insert(team_score, {player->team, {}, world.team_scores[player->team]});
    team_score->names += (team_score->names.empty() ? "" : ", ") + frame.seat(seat).name;
    team_score->own = team_score->own || seat == frame.followed || frame.is_own(seat);
  }
  return team_scores;
}

void draw_team_scores(Canvas& canvas, const Rect& area, const std::vector<TeamScore>& team_scores,
                      bool scored) {
  const float pitch =
      std::min(190.0F, area.width / static_cast<float>(std::max<std::size_t>(team_scores.size(), 1)));
  Rect chip{area.centre().x - pitch * static_cast<float>(team_scores.size()) / 2, area.y, pitch - 4,
            area.height};
  for (const TeamScore& team_score : team_scores) {
    const Color color = team_color(team_score.team);
    const bool wide = chip.width > 84;
    const Rect badge{chip.x, chip.y, !scored ? 10 : wide ? 32 : chip.width, chip.height};
    canvas.rounded(chip, control_radius, color.darker(0.72F));
    canvas.rounded(badge, control_radius, color);
    if (team_score.own) canvas.outline(chip.grown(1), control_radius + 1, 2, white);
    if (scored)
      canvas.text(std::to_string(team_score.score), badge.centre(),
                  bold_style(type_size::body, Align::centre, palette::night));
    if (wide || !scored) {
      canvas.text(
          team_score.names, {badge.right() + 7, chip.centre().y},
          {.size = type_size::small, .color = palette::text, .max_width = chip.width - badge.width - 12});
    }
    chip.x += pitch;
  }
}

class ArenaView final : public LevelView {
 public:
  explicit ArenaView(std::string_view theme) : LevelView(theme, bar_height) {}

 private:
  struct ScorePopup {
    Vec2 level_px;
    Callout callout;
  };

  void draw_hud(Canvas& canvas, const SceneFrame& frame) override {
    const platformer::World& world = world_of(frame, frame.followed);
    draw_score_popups(canvas, frame);
    canvas.fill({0, 0, frame.area.width, bar_height}, palette::night.alpha(0.88F));
    const auto left = world.ticks_left();
    const bool hurry = left && *left < 10 * ticks_per_second;
    const float used = canvas.text(
        left ? format_seconds(*left) : std::string(frame.setup().mode->title), {14, bar_height / 2},
        bold_style(type_size::large, Align::left, hurry ? palette::danger : palette::text));
    if (const int limit = world.config().score_limit; limit > 0) {
      canvas.text(fmt::format("TO {}", limit), {used + 28, bar_height / 2}, caption_style());
    }
    draw_team_scores(canvas, {156, 5, frame.area.width - 312, bar_height - 10}, team_scores_of(frame, world),
                     world.config().combat);
  }

  void draw_score_popups(Canvas& canvas, const SceneFrame& frame) {
    for (const session::WorldCue& world_cue : frame.scene.cues) {
      const Arguments& args = world_cue.cue.args;
      const bool knockout =
          static_cast<platformer::CueKind>(world_cue.cue.kind) == platformer::CueKind::death;
      if (knockout && frame.has_seat(args[2]) && popups_.size() < max_score_popups) {
        popups_.push_back({{args[0], args[1]}, {"+1", frame.color(args[2]), 1}});
      }
    }
    for (ScorePopup& popup : popups_) {
      popup.callout.age_s += frame.elapsed_s;
      const Vec2 at = to_frame(popup.level_px) - Vec2{0, 40 * ease_out(popup.callout.age_s)};
      popup.callout.draw(canvas, at, bold_style(type_size::heading, Align::centre), frame.options);
    }
    std::erase_if(popups_, [](const ScorePopup& popup) { return !popup.callout.showing(); });
  }

  std::vector<ScorePopup> popups_;
};

}  // namespace

std::unique_ptr<ModeView> make_arena_view(std::string_view theme) {
  return std::make_unique<ArenaView>(theme);
}

}  // namespace stackrun::views
