// The read-outs of a shared level: a bar with the clock and everybody's score.
#include <fmt/format.h>

#include "client/views/format.hpp"
#include "client/views/hud.hpp"
#include "client/views/level_view.hpp"
#include "client/views/motion.hpp"

namespace stackrun::views {
namespace {

constexpr float bar_height = 36;
constexpr std::size_t max_awards = 16;

struct Side {
  int team = 0;
  std::string names;
  int score = 0;
  bool own = false;
};

std::vector<Side> sides_of(const Shot& shot, const platformer::World& world) {
  std::vector<Side> sides;
  for (int seat = 0; seat < shot.seat_count; ++seat) {
    const platformer::Player* player = player_of(shot, seat);
    if (player == nullptr) continue;
    auto side = std::ranges::find(sides, player->team, &Side::team);
    if (side == sides.end()) side = sides.insert(side, {player->team, {}, world.team_scores[player->team]});
    side->names += (side->names.empty() ? "" : ", ") + shot.seat(seat).name;
    side->own = side->own || seat == shot.followed || shot.is_own(seat);
  }
  return sides;
}

void draw_sides(Canvas& canvas, const Rect& area, const std::vector<Side>& sides, bool scored) {
  const float pitch =
      std::min(190.0F, area.width / static_cast<float>(std::max<std::size_t>(sides.size(), 1)));
  Rect chip{area.centre().x - pitch * static_cast<float>(sides.size()) / 2, area.y, pitch - 4, area.height};
  for (const Side& side : sides) {
    const Color color = team_color(side.team);
    const bool roomy = chip.width > 84;
    const Rect badge{chip.x, chip.y, !scored ? 10 : roomy ? 32 : chip.width, chip.height};
    canvas.rounded(chip, control_radius, color.darker(0.72F));
    canvas.rounded(badge, control_radius, color);
    if (side.own) canvas.outline(chip.grown(1), control_radius + 1, 2, white);
    if (scored)
      canvas.text(std::to_string(side.score), badge.centre(),
                  bold_style(type_size::body, Align::centre, palette::night));
    if (roomy || !scored) {
      canvas.text(
          side.names, {badge.right() + 7, chip.centre().y},
          {.size = type_size::small, .color = palette::text, .max_width = chip.width - badge.width - 12});
    }
    chip.x += pitch;
  }
}

class ArenaView final : public LevelView {
 public:
  explicit ArenaView(std::string_view look) : LevelView(look, bar_height) {}

 private:
  struct Award {
    Vec2 level_px;
    Callout callout;
  };

  void draw_hud(Canvas& canvas, const Shot& shot) override {
    const platformer::World& world = world_of(shot, shot.followed);
    draw_awards(canvas, shot);
    canvas.fill({0, 0, shot.area.width, bar_height}, palette::night.alpha(0.88F));
    const auto left = world.ticks_left();
    const bool hurry = left && *left < 10 * ticks_per_second;
    const float used = canvas.text(
        left ? format_seconds(*left) : std::string(shot.setup().mode->title), {14, bar_height / 2},
        bold_style(type_size::large, Align::left, hurry ? palette::danger : palette::text));
    if (const int limit = world.config().score_limit; limit > 0) {
      canvas.text(fmt::format("TO {}", limit), {used + 28, bar_height / 2}, caption_style());
    }
    draw_sides(canvas, {156, 5, shot.area.width - 312, bar_height - 10}, sides_of(shot, world),
               world.config().combat);
  }

  void draw_awards(Canvas& canvas, const Shot& shot) {
    for (const session::WorldCue& heard : shot.scene.cues) {
      const Arguments& args = heard.cue.args;
      const bool knockout = static_cast<platformer::CueKind>(heard.cue.kind) == platformer::CueKind::death;
      if (knockout && shot.has_seat(args[2]) && awards_.size() < max_awards) {
        awards_.push_back({{args[0], args[1]}, {"+1", shot.color(args[2]), 1}});
      }
    }
    for (Award& award : awards_) {
      award.callout.age_s += shot.elapsed_s;
      const Vec2 at = on_screen(award.level_px) - Vec2{0, 40 * ease_out(award.callout.age_s)};
      award.callout.draw(canvas, at, bold_style(type_size::heading, Align::centre), shot.options);
    }
    std::erase_if(awards_, [](const Award& award) { return !award.callout.showing(); });
  }

  std::vector<Award> awards_;
};

}  // namespace

std::unique_ptr<ModeView> make_arena_view(std::string_view look) { return std::make_unique<ArenaView>(look); }

}  // namespace stackrun::views
