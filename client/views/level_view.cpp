#include "client/views/level_view.hpp"

#include "client/views/distance.hpp"
#include "client/views/hud.hpp"
#include "client/views/motion.hpp"
#include "client/views/runner_particles.hpp"
#include "client/views/scenery.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::views {
namespace {

using platformer::CueKind;
using platformer::tile_px;

/// In units of a shot: 40 by 22.5 tiles fill the design size.
constexpr float usual_tile = 32;
/// A level is seen whole only if its tiles are then this large.
constexpr float least_whole_tile = 8.5F;
constexpr std::size_t max_name_tags = 16;
constexpr float intro_s = 5.5F;

/// The level's title and hint. They fade for a runner who comes near.
void draw_intro(Canvas& canvas, const Rect& area, const platformer::Level& level, float shown_s,
                Vec2 runner) {
  if (shown_s >= intro_s || level.title.empty()) return;
  const float presence = envelope(shown_s, intro_s, 0.3F, 0.6F);
  TextStyle title = bold_style(type_size::heading, Align::centre);
  TextStyle hint{.size = type_size::body, .color = palette::muted.lighter(0.4F), .align = Align::centre};
  title.max_width = hint.max_width = area.width - 400;
  const float width = std::min(
      title.max_width, std::max(canvas.text_width(level.title, title), canvas.text_width(level.hint, hint)));
  const Rect card = Rect::around(area.at(0.5F, 0) + Vec2{0, 140}, {width + 56, level.hint.empty() ? 56 : 84});
  const auto saved = canvas.save();
  canvas.fade(presence * mix(0.2F, 1, saturate(to_box(runner, card) / 80)));
  draw_plate(canvas, card);
  canvas.text(level.title, {card.centre().x, card.y + 28}, title);
  canvas.text(level.hint, {card.centre().x, card.y + 62}, hint);
}

}  // namespace

const platformer::Player* player_of(const Shot& shot, int seat) {
  const auto& players = world_of(shot, seat).players;
  const int index = shot.setup().mode->player_of(seat);
  const bool there =
      shot.present(seat) && index < std::ssize(players) && players[index].life != platformer::Life::absent;
  return there ? &players[index] : nullptr;
}

void LevelView::hear(const Shot& shot, const Look& look) {
  const modes::Mode& mode = *shot.setup().mode;
  for (const auto& [world, cue] : shot.scene.cues) {
    const int seat = mode.seat_of(world, cue.player);
    if (!shot.has_seat(seat)) continue;
    const auto kind = static_cast<CueKind>(cue.kind);
    actors_[seat].hear(cue);
    if (world != mode.world_of(shot.followed)) continue;
    if (kind == CueKind::spring) {
      fired_springs_.push_back({cue.args[2], cue.args[3]});
      springs_rest_s_ = 0.14F;
    }
    if (shot.options.reduced_motion) continue;
    emit_runner_particles(particles_, cue, shot.color(seat), look);
    if (seat == shot.followed && kind == CueKind::death) shake_px_ = 2.5F;
    if (seat == shot.followed && (kind == CueKind::dash || kind == CueKind::stomp)) shake_px_ = 0.8F;
  }
}

void LevelView::animate(const Shot& shot) {
  shown_s_ += shot.elapsed_s;
  shake_px_ *= 1 - chase(14, shot.elapsed_s);
  springs_rest_s_ -= shot.elapsed_s;
  if (springs_rest_s_ <= 0) fired_springs_.clear();
  particles_.advance(shot.elapsed_s);
  for (int seat = 0; seat < shot.seat_count; ++seat) {
    const platformer::Player* player = player_of(shot, seat);
    if (player == nullptr) continue;
    actors_[seat].advance(*player, Moment(shot.shown(seat)).runner_feet(shot.setup().mode->player_of(seat)),
                          shot.elapsed_s);
  }
}

void LevelView::aim_camera(const Canvas& canvas, const Shot& shot) {
  const platformer::World& world = world_of(shot, shot.followed);
  const Vec2 level_size = to_rect(level_box(world.level())).size();
  const float whole_tile = tile_px * fit_scale(shot.area.size() - Vec2{0, bar_height_}, level_size);
  const bool roams = world.config().time_trial && !world.config().classic;
  const bool whole = !roams && whole_tile >= least_whole_tile;
  // Tiles are a whole number of pixels, and the view moves by whole pixels, so that they join up.
  const float pixels = canvas.pixels_per_unit();
  const float tile_pixels = whole ? std::floor(std::min(whole_tile, 1.5F * usual_tile) * pixels + 0.01F)
                                  : std::ceil(usual_tile * pixels - 0.01F);
  scale_ = std::max(1.0F, tile_pixels) / pixels / tile_px;

  const Vec2 target = actors_[shot.followed].feet() - Vec2{0, 12};
  view_ = camera_.follow(target, shot.area.size() / scale_, level_size, shot.elapsed_s);
  if (whole) view_ = Rect::around(level_size / 2 - Vec2{0, bar_height_ / scale_ / 2}, view_.size());
  const Vec2 corner_px = (view_.origin() + heading(shown_s_ * 70) * shake_px_) * (scale_ * pixels);
  // The eighth keeps half-tile edges from lying where they could round either way.
  view_ = {Vec2{std::round(corner_px.x) - 0.125F, std::round(corner_px.y) - 0.125F} / (scale_ * pixels),
           view_.size()};

  in_view_.clear();
  for (int seat = 0; seat < shot.seat_count; ++seat) {
    const platformer::Player* player = player_of(shot, seat);
    if (player != nullptr && player->life != platformer::Life::dead &&
        view_.grown(16).contains(actors_[seat].feet())) {
      in_view_.push_back(seat);
    }
  }
  std::ranges::sort(in_view_, {}, [&](int seat) {
    return std::tuple(seat != shot.followed, length(actors_[seat].feet() - target), seat);
  });
}

void LevelView::draw_runners(Canvas& canvas, const Shot& shot) const {
  const bool own_worlds = shot.setup().mode->clock == modes::Clock::player;
  // A crowd is fainter, so that it never hides the level.
  const float ghost_opacity = mix(0.42F, 0.16F, saturate(static_cast<float>(in_view_.size()) / 60));
  std::for_each(in_view_.rbegin(), in_view_.rend(), [&](int seat) {
    const Actor& actor = actors_[seat];
    if (own_worlds && seat != shot.followed) return actor.draw_ghost(canvas, shot.color(seat), ghost_opacity);
    actor.draw(canvas, shot.color(seat), shot.options);
    if (!own_worlds && player_of(shot, seat)->is_protected()) {
      canvas.ring(actor.feet() - Vec2{0, 6}, 9, 0.6F, white.alpha(0.6F));
    }
  });
}

void LevelView::draw_level(Canvas& canvas, const Shot& shot, const Look& look) {
  const Moment moment(shot.shown(shot.followed));
  const auto saved = canvas.save();
  canvas.scale(scale_);
  canvas.translate(view_.origin() * -1);
  if (std::exchange(prepared_scale_px_, canvas.pixels_per_unit()) != canvas.pixels_per_unit()) {
    const auto shown = canvas.save();
    canvas.rehearse();
    prepare_terrain(canvas, look);
    prepare_figures(canvas);
    prepare_props(canvas, *moment.world.compiled_level);
  }
  draw_terrain(canvas, {moment.world, look, view_, fired_springs_});
  draw_fixtures(canvas, moment, view_, shot.setup().mode->player_of(shot.followed), shot.time_s);
  draw_movers(canvas, moment, view_);
  draw_props(canvas, moment, view_);
  draw_runners(canvas, shot);
  particles_.draw(canvas);
}

void LevelView::draw_name_tags(Canvas& canvas, const Shot& shot) const {
  const bool own_worlds = shot.setup().mode->clock == modes::Clock::player;
  if (own_worlds && shot.seat_count == 1) return;
  // No rival's name may hide the runner who is followed.
  const Vec2 followed = on_screen(actors_[shot.followed].feet() - Vec2{0, 7});
  std::vector<Rect> taken{Rect::around(followed, Vec2{10, 14} * scale_)};
  for (const int seat : std::span(in_view_).first(std::min(in_view_.size(), max_name_tags))) {
    const bool own = seat == shot.followed || shot.is_own(seat);
    const Vec2 tip = on_screen(actors_[seat].feet() - Vec2{0, 14.5});
    TextStyle style = bold_style(type_size::caption, Align::centre, shot.color(seat).lighter(0.55F));
    style.max_width = 110;
    const Vec2 size{std::min(style.max_width, canvas.text_width(shot.seat(seat).name, style)) + 10, 17};
    const Rect tag = Rect::around(tip - Vec2{0, own ? 16 : 8}, size);
    if (!own && std::ranges::any_of(taken, [&](const Rect& other) { return other.overlaps(tag); })) continue;
    taken.push_back(tag);
    const auto saved = canvas.save();
    if (own) canvas.polygon(std::array{tip, tip + Vec2{-6, -7}, tip + Vec2{6, -7}}, white);
    if (own && (own_worlds || shot.seat_count == 1)) continue;
    canvas.fade(own ? 1 : own_worlds ? 0.5F : 0.85F);
    draw_plate(canvas, tag);
    canvas.text(shot.seat(seat).name, tag.centre(), style);
  }
}

void LevelView::draw(Canvas& canvas, const Shot& shot) {
  const platformer::Level& level = world_of(shot, shot.followed).level();
  const Look& look = look_named(level.theme.empty() ? usual_look_ : level.theme);
  actors_.resize(shot.seat_count);
  hear(shot, look);
  animate(shot);
  aim_camera(canvas, shot);

  const Vec2 travelled{view_.x, view_.bottom() - static_cast<float>(level.height * tile_px)};
  const Vantage vantage{shot.area, shot.options.reduced_motion ? Vec2{} : travelled / view_.height,
                        shot.time_s};
  draw_scenery(canvas, look, vantage);
  draw_level(canvas, shot, look);
  if (!shot.options.reduced_motion) draw_weather(canvas, look, vantage);
  draw_name_tags(canvas, shot);
  draw_intro(canvas, shot.area, level, shown_s_, on_screen(actors_[shot.followed].feet() - Vec2{0, 6}));
  draw_hud(canvas, shot);
  draw_countdown(canvas, shot.area.at(0.5F, 0.42F), shot.scene.clock_ticks, shot.options);
}

std::optional<Point> LevelView::level_point(Vec2 at) const {
  const Vec2 point = view_.origin() + at / scale_;
  return Point{floor_int(point.x), floor_int(point.y)};
}

std::optional<int> LevelView::seat_at(Vec2 at) const {
  for (const int seat : in_view_) {
    if (length(on_screen(actors_[seat].feet() - Vec2{0, 6}) - at) < 8 * scale_) return seat;
  }
  return std::nullopt;
}

}  // namespace stackrun::views
