#include "client/views/platformer/level_view.hpp"

#include "client/views/animation.hpp"
#include "client/views/hud.hpp"
#include "client/views/platformer/runner_particles.hpp"
#include "client/views/scenery.hpp"
#include "client/views/signed_distance.hpp"
#include "common/platformer/tiles.hpp"

namespace stackrun::views {
namespace {

using platformer::CueKind;
using platformer::tile_px;

/// In the frame's units: 40 by 22.5 tiles fill the design size.
constexpr float usual_tile = 32;
/// A level is seen whole only if its tiles are then this large.
constexpr float least_whole_tile = 8.5F;
/// The same two on a small screen.
constexpr float compact_tile = 27;
constexpr float least_compact_whole_tile = 17;
constexpr std::size_t max_name_tags = 16;
constexpr float intro_s = 5.5F;

/// The level's title and hint. They fade for a runner who comes near.
void draw_intro(Canvas& canvas, const Rect& area, const platformer::Level& level, float shown_s,
                Vec2 runner) {
  if (shown_s >= intro_s || level.title.empty()) return;
  const float presence = envelope(shown_s, intro_s, 0.3F, 0.6F);
  TextStyle title = bold_style(type_size::heading, Align::centre);
  TextStyle hint{.size = type_size::body, .color = palette::muted.lighter(0.4F), .align = Align::centre};
  title.max_width = hint.max_width = std::max(area.width - 400, 570.0F);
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

const platformer::Player* player_of(const SceneFrame& frame, int seat) {
  const auto& players = world_of(frame, seat).players;
  const int index = frame.setup().mode->player_of(seat);
  const bool there =
      frame.present(seat) && index < std::ssize(players) && players[index].life != platformer::Life::absent;
  return there ? &players[index] : nullptr;
}

void LevelView::handle_cues(const SceneFrame& frame, const LevelTheme& theme) {
  const modes::Mode& mode = *frame.setup().mode;
  for (const auto& [world, cue] : frame.scene.cues) {
    const int seat = mode.seat_of(world, cue.player);
    if (!frame.has_seat(seat)) continue;
    const auto kind = static_cast<CueKind>(cue.kind);
    animators_[seat].on_cue(cue);
    if (world != mode.world_of(frame.followed)) continue;
    if (kind == CueKind::spring) {
      fired_springs_.push_back({cue.args[2], cue.args[3]});
      springs_rest_s_ = 0.14F;
    }
    if (frame.options.reduced_motion) continue;
    emit_runner_particles(particles_, cue, frame.color(seat), theme);
    if (seat == frame.followed && kind == CueKind::death) shake_px_ = 2.5F;
    if (seat == frame.followed && (kind == CueKind::dash || kind == CueKind::stomp)) shake_px_ = 0.8F;
  }
}

void LevelView::animate(const SceneFrame& frame) {
  shown_s_ += frame.elapsed_s;
  shake_px_ *= 1 - smoothing_share(14, frame.elapsed_s);
  springs_rest_s_ -= frame.elapsed_s;
  if (springs_rest_s_ <= 0) fired_springs_.clear();
  particles_.advance(frame.elapsed_s);
  for (int seat = 0; seat < frame.seat_count; ++seat) {
    const platformer::Player* player = player_of(frame, seat);
    if (player == nullptr) continue;
    animators_[seat].advance(
        *player, InterpolatedWorld(frame.shown(seat)).runner_feet(frame.setup().mode->player_of(seat)),
        frame.elapsed_s);
  }
}

void LevelView::aim_camera(const Canvas& canvas, const SceneFrame& frame) {
  const platformer::World& world = world_of(frame, frame.followed);
  const Vec2 level_size = to_rect(level_box(world.level())).size();
  const float whole_tile = tile_px * fit_scale(frame.area.size() - Vec2{0, bar_height_}, level_size);
  const bool scrolls = world.config().time_trial && !world.config().classic;
  const bool compact = frame.options.compact;
  const bool whole = !scrolls && whole_tile >= (compact ? least_compact_whole_tile : least_whole_tile);
  // Tiles are a whole number of pixels, and the view moves by whole pixels, so that they join up.
  const float pixels = canvas.pixels_per_unit();
  const float tile_pixels = whole ? std::floor(std::min(whole_tile, 1.5F * usual_tile) * pixels + 0.01F)
                                  : std::ceil((compact ? compact_tile : usual_tile) * pixels - 0.01F);
  scale_ = std::max(1.0F, tile_pixels) / pixels / tile_px;

  const Vec2 target = animators_[frame.followed].feet() - Vec2{0, 12};
  view_ = camera_.follow(target, frame.area.size() / scale_, level_size, frame.elapsed_s);
  if (whole) view_ = Rect::around(level_size / 2 - Vec2{0, bar_height_ / scale_ / 2}, view_.size());
  const Vec2 corner_px = (view_.origin() + heading(shown_s_ * 70) * shake_px_) * (scale_ * pixels);
  // The eighth keeps half-tile edges from lying where they could round either way.
  view_ = {Vec2{std::round(corner_px.x) - 0.125F, std::round(corner_px.y) - 0.125F} / (scale_ * pixels),
           view_.size()};

  in_view_.clear();
  for (int seat = 0; seat < frame.seat_count; ++seat) {
    const platformer::Player* player = player_of(frame, seat);
    if (player != nullptr && player->life != platformer::Life::dead &&
        view_.grown(16).contains(animators_[seat].feet())) {
      in_view_.push_back(seat);
    }
  }
  std::ranges::sort(in_view_, {}, [&](int seat) {
    return std::tuple(seat != frame.followed, length(animators_[seat].feet() - target), seat);
  });
}

void LevelView::draw_runners(Canvas& canvas, const SceneFrame& frame) const {
  const bool own_worlds = frame.setup().mode->clock == modes::Clock::player;
  // A crowd is fainter, so that it never hides the level.
  const float ghost_opacity = mix(0.42F, 0.16F, saturate(static_cast<float>(in_view_.size()) / 60));
  std::for_each(in_view_.rbegin(), in_view_.rend(), [&](int seat) {
    const RunnerAnimator& animator = animators_[seat];
    if (own_worlds && seat != frame.followed)
      return animator.draw_ghost(canvas, frame.color(seat), ghost_opacity);
    animator.draw(canvas, frame.color(seat), frame.options);
    if (!own_worlds && player_of(frame, seat)->is_protected()) {
      canvas.ring(animator.feet() - Vec2{0, 6}, 9, 0.6F, white.alpha(0.6F));
    }
  });
}

void LevelView::draw_level(Canvas& canvas, const SceneFrame& frame, const LevelTheme& theme) {
  const InterpolatedWorld interpolated(frame.shown(frame.followed));
  const auto saved = canvas.save();
  canvas.scale(scale_);
  canvas.translate(view_.origin() * -1);
  if (std::exchange(preloaded_scale_px_, canvas.pixels_per_unit()) != canvas.pixels_per_unit()) {
    const auto shown = canvas.save();
    canvas.begin_preload();
    preload_terrain(canvas, theme);
    preload_runner_sprites(canvas);
    preload_props(canvas, *interpolated.world.compiled_level);
  }
  draw_terrain(canvas, {interpolated.world, theme, view_, fired_springs_});
  draw_flags_and_coins(canvas, interpolated, view_, frame.setup().mode->player_of(frame.followed),
                       frame.time_s);
  draw_movers(canvas, interpolated, view_);
  draw_props(canvas, interpolated, view_);
  draw_runners(canvas, frame);
  particles_.draw(canvas);
}

void LevelView::draw_name_tags(Canvas& canvas, const SceneFrame& frame) const {
  const bool own_worlds = frame.setup().mode->clock == modes::Clock::player;
  if (own_worlds && frame.seat_count == 1) return;
  // No rival's name may hide the runner who is followed.
  const Vec2 followed = to_frame(animators_[frame.followed].feet() - Vec2{0, 7});
  std::vector<Rect> taken{Rect::around(followed, Vec2{10, 14} * scale_)};
  for (const int seat : std::span(in_view_).first(std::min(in_view_.size(), max_name_tags))) {
    const bool own = seat == frame.followed || frame.is_own(seat);
    const Vec2 tip = to_frame(animators_[seat].feet() - Vec2{0, 14.5});
    TextStyle style = bold_style(type_size::caption, Align::centre, frame.color(seat).lighter(0.55F));
    style.max_width = 110;
    const Vec2 size{std::min(style.max_width, canvas.text_width(frame.seat(seat).name, style)) + 10, 17};
    const Rect tag = Rect::around(tip - Vec2{0, own ? 16 : 8}, size);
    if (!own && std::ranges::any_of(taken, [&](const Rect& other) { return other.overlaps(tag); })) continue;
    taken.push_back(tag);
    const auto saved = canvas.save();
    if (own) canvas.polygon(std::array{tip, tip + Vec2{-6, -7}, tip + Vec2{6, -7}}, white);
    if (own && (own_worlds || frame.seat_count == 1)) continue;
    canvas.fade(own ? 1 : own_worlds ? 0.5F : 0.85F);
    draw_plate(canvas, tag);
    canvas.text(frame.seat(seat).name, tag.centre(), style);
  }
}

void LevelView::draw(Canvas& canvas, const SceneFrame& frame) {
  const platformer::Level& level = world_of(frame, frame.followed).level();
  const LevelTheme& theme = theme_named(level.theme.empty() ? default_theme_ : level.theme);
  animators_.resize(frame.seat_count);
  handle_cues(frame, theme);
  animate(frame);
  aim_camera(canvas, frame);
  crates_.clear();
  for (const platformer::Prop& prop : world_of(frame, frame.followed).props) {
    if (prop.solid()) crates_.push_back(prop.body.box.centre());
  }

  const Vec2 travelled{view_.x, view_.bottom() - static_cast<float>(level.height * tile_px)};
  const SceneryViewport viewport{frame.area, frame.options.reduced_motion ? Vec2{} : travelled / view_.height,
                                 frame.time_s};
  draw_scenery(canvas, theme, viewport);
  draw_level(canvas, frame, theme);
  if (!frame.options.reduced_motion) draw_weather(canvas, theme, viewport);
  draw_name_tags(canvas, frame);
  draw_intro(canvas, frame.area, level, shown_s_, to_frame(animators_[frame.followed].feet() - Vec2{0, 6}));
  draw_hud(canvas, frame);
  draw_countdown(canvas, frame.area.at(0.5F, 0.42F), frame.scene.clock_ticks, frame.options);
}

std::optional<Point> LevelView::level_point(Vec2 at) const {
  const Vec2 point = view_.origin() + at / scale_;
  return Point{floor_int(point.x), floor_int(point.y)};
}

std::optional<Point> LevelView::crate_near(Vec2 at) const {
  constexpr float reach = 40;
  const auto distance = [&](Point crate) { return length(to_frame(to_vec(crate)) - at); };
  const auto nearest = std::ranges::min_element(crates_, {}, distance);
  return nearest != crates_.end() && distance(*nearest) < reach ? std::optional(*nearest) : std::nullopt;
}

std::optional<int> LevelView::seat_at(Vec2 at) const {
  for (const int seat : in_view_) {
    if (length(to_frame(animators_[seat].feet() - Vec2{0, 6}) - at) < 8 * scale_) return seat;
  }
  return std::nullopt;
}

}  // namespace stackrun::views
