#include "client/views/climb/climb_well_view.hpp"

#include <utility>

#include "client/views/animation.hpp"
#include "client/views/climb/climb_art.hpp"
#include "client/views/platformer/runner_particles.hpp"
#include "client/views/tetris/board_parts.hpp"

namespace stackrun::views {
namespace {

using climb::cell_px;
using climb::Climber;

constexpr float units_per_px = cell_side / cell_px;
/// A runner is drawn slightly enlarged, to stand out among the bright blocks.
constexpr float runner_scale = 1.2F;
/// The board, the rows in which pieces enter, and enough beneath the lift to show the lava at its lowest.
constexpr Rect shaft_area{0, -rows_above_well* cell_side, well.width, well.height + 3.9F * cell_side};

constexpr std::array<std::string_view, 6> mishap_names{"CRUSHED",   "HIT",         "BURNT",
                                                       "WALLED IN", "LEFT BEHIND", "GAVE UP"};
constexpr std::array<std::string_view, 3> item_names{"LIFT +1", "LAVA DOWN", "NEXT IS I"};
static_assert(climb::charge_per_gem == 1);

/// Interpolated between two ticks unless it teleported, plus any correction that is still fading.
Vec2 feet_of(const WellFrame& well_frame, const Climber& climber) {
  const session::ShownWorld& shown = well_frame.frame.shown(0);
  const Vec2 now = to_vec(platformer::feet(climber.box()));
  const Climber* earlier = well_frame.before.climber_of(climber.player);
  const Vec2 then = earlier != nullptr ? to_vec(platformer::feet(earlier->box())) : now;
  const session::Offset offset =
      climber.player < shown.offsets.size() ? shown.offsets[climber.player] : session::Offset{};
  // A piece moves a whole cell at once, and so does its rider.
  return mix(then, now, length(now - then) < cell_px / 2.0F ? shown.blend : 1) + Vec2{offset.x, offset.y};
}

/// Lights up everything that a hard drop is about to come down on.
void draw_drop_warning(Canvas& canvas, const climb::Well& state) {
  if (state.drop_ticks == 0 || !state.game.falling) return;
  const float urgency = 1 - static_cast<float>(state.drop_ticks) / climb::drop_warning_ticks;
  const tetris::Cells from = state.game.falling->piece.cells();
  const tetris::Cells to = state.game.ghost()->cells();
  for (std::size_t index = 0; index < from.size(); ++index) {
    const Rect top = cell_box(from[index]);
    if (std::ranges::count(from, from[index] - Point{0, 1}) == 0) {
      canvas.gradient({top.x, top.bottom(), cell_side, cell_box(to[index]).y - top.y},
                      palette::danger.alpha(0.12F), palette::danger.alpha(0.3F + 0.3F * urgency));
    }
    canvas.fill(cell_box(to[index]), palette::danger.alpha(0.25F + 0.4F * urgency));
  }
}

void draw_runner(Canvas& canvas, const RunnerAnimator& animator, const WellFrame& well_frame, bool shielded) {
  const auto saved = canvas.save();
  canvas.translate(animator.feet());
  canvas.scale(runner_scale);
  canvas.translate(animator.feet() * -1);
  const Vec2 middle = animator.feet() - Vec2{0, 6};
  canvas.glow(middle, 17, palette::night.alpha(0.7F));
  animator.draw(canvas, well_frame.color(), well_frame.frame.options);
  if (shielded) canvas.ring(middle, 9, 0.6F, white.alpha(0.6F));
}

/// Queues every sprite that may come later in the round.
void preload_entities(Canvas& canvas) {
  const auto saved = canvas.save();
  canvas.begin_preload();
  canvas.scale(units_per_px);
  draw_rock(canvas, {}, 0);
  for (int kind = 0; kind < std::ssize(item_names); ++kind)
    draw_item(canvas, static_cast<climb::ItemKind>(kind), {}, 0);
  canvas.scale(runner_scale);
  preload_runner_sprites(canvas);
}

void draw_rubble(Canvas& canvas, const WellFrame& well_frame) {
  const climb::WellGrid solids = well_frame.state.solids();
  for (const climb::Rubble& rock : well_frame.state.rubble) {
    const Vec2 at = to_vec(rock.at);
    const auto ground = static_cast<float>(solids.box_of(solids.surface(climb::cell_of(rock.at.x))).bottom());
    const Rect lane{at.x - climb::rubble_px / 2.0F, at.y, climb::rubble_px, std::max(ground - at.y, 0.0F)};
    canvas.gradient(lane, lava_color.alpha(0.08F),
                    lava_color.alpha(0.3F + 0.15F * pulse(well_frame.frame.time_s, 3)));
    canvas.fill({lane.x, lane.bottom() - 1.5F, lane.width, 1.5F}, palette::gold);
    const bool hangs = rock.warning_ticks > 0;
    draw_rock(canvas, at, hangs ? 0.3F * pulse(well_frame.frame.time_s, 9) : at.y / 24);
  }
}

}  // namespace

void WellView::on_cue(const Cue& cue, Color team, const ViewOptions& options) {
  if (cue.kind < first_platformer_kind) return effects_.on_cue(cue, options);
  if (cue.kind < first_climb_kind) {
    animators_[cue.player].on_cue(cue);
    emit_runner_particles(particles_, cue, team, theme_named("glacier"));
  } else {
    on_climb_cue(cue, team);
  }
  if (options.reduced_motion) {
    particles_ = {};
    shake_ = 0;
  }
}

void WellView::on_climb_cue(const Cue& cue, Color team) {
  using enum climb::CueKind;
  const Vec2 at{cue.args[0], cue.args[1]};
  const Rect across{0, at.y, climb::well_width_px, 0};
  const auto announce = [&](std::string_view text, Color color) {
    callout_ = {std::string(text), color, 1.2F};
    callout_px_ = at;
  };
  switch (static_cast<climb::CueKind>(cue.kind)) {
    case collapse:
      particles_.emit(Rect{0, at.y - 14 * cell_px, climb::well_width_px, 14 * cell_px},
                      {ParticleKind::chip, block_color(Block::garbage), 90, 8, 120, 1, {0, -40}, 700});
      shake_ = 9;
      return announce("COLLAPSE", palette::danger);
    case lift:
      return particles_.emit(across, {ParticleKind::spark, palette::good, 10, 1.5F, 30, 0.5F, {0, 30}});
    case item_appeared: return particles_.emit(at, {ParticleKind::wave, white, 1, 18, 0, 0.4F});
    case item_taken: {
      const Color color = item_color(static_cast<climb::ItemKind>(cue.args[2]));
      particles_.emit(at, {ParticleKind::spark, color, 14, 1.8F, 90, 0.6F});
      return announce(item_names[cue.args[2]], color);
    }
    case mark: return particles_.emit(at, {ParticleKind::wave, team, 1, 26, 0, 0.4F});
    case lava_surge:
      return particles_.emit(across, {ParticleKind::spark, lava_color, 16, 2, 50, 0.8F, {0, -110}, 220});
    case rubble_burst:
      shake_ = 3;
      return particles_.emit(at, {ParticleKind::chip, rgb(0x9A8A8A), 12, 4, 90, 0.7F, {0, -60}, 500});
    case drowned:
      return particles_.emit(across, {ParticleKind::spark, lava_color, 70, 3, 90, 1.4F, {0, -200}, 260});
    case summit:
      return emit_runner_particles(particles_,
                                   make_cue(platformer::CueKind::finish, cue.player, cue.tick, cue.args),
                                   team, theme_named("glacier"));
    case drop_warning:
    case rubble_warning:
    case drowning: return;
  }
}

void WellView::animate(const WellFrame& well_frame) {
  const float elapsed_s = well_frame.frame.elapsed_s;
  effects_.advance(elapsed_s);
  particles_.advance(elapsed_s);
  callout_.age_s += elapsed_s;
  const auto floor_row = static_cast<float>(well_frame.state.floor_row);
  // The clamp keeps a seek in a replay from being animated.
  floor_rows_ = std::clamp(mix(floor_rows_.value_or(floor_row), floor_row, smoothing_share(7, elapsed_s)),
                           floor_row - 2, floor_row + 1);
  heat_ = mix(heat_, well_frame.state.surge_px > 0 ? 1 : 0, smoothing_share(6, elapsed_s));
  shake_ *= 1 - smoothing_share(10, elapsed_s);
  for (const Climber& climber : well_frame.state.climbers) {
    const auto life = well_frame.state.status == climb::WellStatus::summit ? platformer::Life::finished
                                                                           : platformer::Life::alive;
    animators_[climber.player].advance({.life = life, .runner = climber.runner}, feet_of(well_frame, climber),
                                       elapsed_s);
  }
}

Vec2 WellView::on_board(Vec2 px) const {
  return px * units_per_px + Vec2{0, well.bottom() + *floor_rows_ * cell_side};
}

/// The back of the shaft, whose lines and heights go by as the lift rises.
void WellView::draw_shaft(Canvas& canvas, const WellFrame& well_frame) const {
  canvas.gradient(shaft_area, palette::night.alpha(0.8F), palette::night.alpha(0.95F));
  const float hairline = 1 / canvas.pixels_per_unit();
  for (int x = 1; x < tetris::board_width; ++x) {
    canvas.fill({cell_box({x, 0}).x, shaft_area.y, hairline, shaft_area.height}, white.alpha(0.055F));
  }
  const int lowest = std::max(well_frame.state.floor_row - 3, 1);
  for (int row = lowest; row < lowest + 28; ++row) {
    const float y = on_board({0, -row * cell_px}).y;
    const bool numbered = row % 5 == 0;
    canvas.fill({0, y, well.width, hairline}, white.alpha(numbered ? 0.16F : 0.055F));
    if (numbered)
      canvas.text(std::to_string(row), {well.width - 6, y - 11},
                  bold_style(16, Align::right, palette::faint));
  }
  // The lift follows a runner who stands above this line.
  const float line = cell_box({0, climb::lift_call_rows - 1}).y;
  const Color color = (well_frame.state.charge > 0 ? palette::good : palette::faint).alpha(0.6F);
  for (int x = 0; x < tetris::board_width; ++x) canvas.fill({cell_box({x, 0}).x + 7, line - 1, 16, 2}, color);
  canvas.text("LIFT", {7, line - 12}, caption_style(Align::left, color));
}

void WellView::draw_blocks(Canvas& canvas, const WellFrame& well_frame) const {
  const auto saved = canvas.save();
  const float rise = on_board({0, -well_frame.state.floor_row * cell_px}).y - well.bottom();
  canvas.translate({0, std::round(rise * canvas.pixels_per_unit()) / canvas.pixels_per_unit()});
  const ViewOptions& options = well_frame.frame.options;
  effects_.draw_behind_blocks(canvas);
  draw_drop_warning(canvas, well_frame.state);
  draw_stack(canvas, well_frame.state.game.stack, 0, options.patterns);
  if (well_frame.state.status == climb::WellStatus::climbing)
    draw_falling(canvas, well_frame.state.game, options.patterns);
  effects_.draw_over_blocks(canvas, options);
}

/// Everything that is placed in pixels and not in cells.
void WellView::draw_entities(Canvas& canvas, const WellFrame& well_frame) const {
  const climb::Well& state = well_frame.state;
  const float time_s = well_frame.frame.time_s;
  const auto saved = canvas.save();
  canvas.translate(on_board({}));
  canvas.scale(units_per_px);
  draw_lift_platform(canvas, {0, -state.floor_row * cell_px, climb::well_width_px, 11}, well_frame.color());
  if (well_frame.goal_row > 0)
    draw_goal(canvas, {0, -well_frame.goal_row * cell_px - 8, climb::well_width_px, 8}, time_s);
  if (state.item) {
    const auto fading = canvas.save();
    canvas.fade(saturate(static_cast<float>(state.item_ticks) / ticks_per_second + 0.25F));
    draw_item(canvas, state.item->kind, to_vec(state.item->at), time_s);
  }
  draw_rubble(canvas, well_frame);
  for (const Climber& climber : state.climbers) {
    if (climber.mark.ticks_left > 0) draw_mark(canvas, to_vec(climber.mark.at), white, time_s);
    if (climber.mishap) continue;
    draw_runner(canvas, animators_.at(climber.player), well_frame, climber.life_ticks > 0);
  }
  const float surface = -static_cast<float>(state.lava.steps) / Fixed::steps_per_unit;
  const float bottom = (2 - *floor_rows_) * cell_px;
  draw_lava(canvas, {0, surface, climb::well_width_px, bottom - surface}, heat_, time_s);
  particles_.draw(canvas);
}

void WellView::draw_labels(Canvas& canvas, const WellFrame& well_frame) const {
  const auto inside = [](Vec2 at, float margin) {
    return Vec2{std::clamp(at.x, margin, well.width - margin),
                std::clamp(at.y, shaft_area.y + 14, well.bottom())};
  };
  for (const Climber& climber : well_frame.state.climbers) {
    const Vec2 head = on_board(animators_.at(climber.player).feet() - Vec2{0, 18});
    if (climber.mishap) {
      const Vec2 at = inside(head, 64);
      canvas.ring(at + Vec2{0, 22}, 9, 3, white,
                  static_cast<float>(climber.life_ticks) / climb::respawn_ticks);
      Callout{std::string(mishap_names[static_cast<int>(*climber.mishap)]), palette::text, 2, 1}.draw(
          canvas, at, bold_style(19, Align::centre), well_frame.frame.options);
      continue;
    }
    const bool own = well_frame.frame.is_own(climber.player) || climber.player == well_frame.frame.followed;
    const Vec2 tip = inside(head, 0);
    for (const auto& [size, color] :
         {std::pair(8.5F, palette::night), std::pair(6.0F, own ? white : well_frame.color())}) {
      const Vec2 middle = tip - Vec2{0, 6};
      canvas.polygon(
          std::array{middle + Vec2{0, size}, middle - Vec2{size, size / 2}, middle + Vec2{size, -size / 2}},
          color);
    }
    if (own || well_frame.state.climbers.size() == 1 || well_frame.detail == BoardDetail::minimal) continue;
    TextStyle style = bold_style(type_size::caption, Align::centre, well_frame.color().lighter(0.55F));
    style.max_width = 70;
    style.shadow = true;
    canvas.text(well_frame.name(climber.player), inside(head - Vec2{0, 20}, 24), style);
  }
  callout_.draw(canvas, inside(on_board(callout_px_) - Vec2{0, 20 + 30 * ease_out(callout_.age_s)}, 70),
                bold_style(22, Align::centre), well_frame.frame.options);
}

void WellView::draw(Canvas& canvas, const WellFrame& well_frame) {
  if (std::exchange(preloaded_scale_px_, canvas.pixels_per_unit()) != canvas.pixels_per_unit())
    preload_entities(canvas);
  animate(well_frame);
  draw_well_hud(canvas, well_frame);
  if (well_frame.detail == BoardDetail::full)
    effects_.draw_clear_names(canvas, {-side_gap - 4, 172}, Align::right, well_frame.frame.options);

  // The board's recoil is left out: a runner needs the ground to keep still.
  const auto saved = canvas.save();
  canvas.translate({std::round(shake_ * (2 * pulse(well_frame.frame.time_s, 19) - 1)), 0});
  canvas.shadow(shaft_area.grown(4), 30,
                effects_.glow_color().alpha(0.6F).over(lava_color.alpha(0.08F + 0.3F * heat_)).additive());
  // The walls look like ice, because they give no grip.
  for (const float x : {-4.0F, well.right()}) {
    canvas.gradient({x, shaft_area.y, 4, shaft_area.height}, rgb(0xA8ECFF).alpha(0.35F), rgb(0xA8ECFF));
  }
  canvas.clip(shaft_area);
  draw_shaft(canvas, well_frame);
  draw_blocks(canvas, well_frame);
  draw_entities(canvas, well_frame);
  draw_labels(canvas, well_frame);
  draw_well_banner(canvas, well_frame);
}

}  // namespace stackrun::views
