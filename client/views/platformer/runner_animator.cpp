#include "client/views/platformer/runner_animator.hpp"

#include "client/views/animation.hpp"

namespace stackrun::views {
namespace {

constexpr float stride_px = 34;
constexpr float scarf_link_px = 1.35F;
constexpr float afterimage_gap_s = 0.035F;

float px_per_s(Fixed speed) { return static_cast<float>(speed.steps) / ticks_per_second; }

}  // namespace

void RunnerAnimator::on_cue(const Cue& cue) {
  using enum platformer::CueKind;
  switch (static_cast<platformer::CueKind>(cue.kind)) {
    case jump:
    case wall_jump: sprite_.stretch = 0.35F; break;
    case spring:
    case stomp: sprite_.stretch = 0.5F; break;
    case land: sprite_.stretch = -0.36F * saturate(static_cast<float>(cue.args[2]) / 200); break;
    case dash: sprite_.stretch = cue.args[2] == 0 ? 0.35F : -0.2F; break;
    case respawn: sprite_.stretch = -0.5F; break;
    default: break;
  }
}

Pose RunnerAnimator::pose_for(const platformer::Player& player) const {
  using platformer::Stance;
  const platformer::Runner& runner = player.runner;
  if (player.life == platformer::Life::finished) return Pose::cheer;
  if (runner.stance == Stance::dash) return runner.body.speed.x == Fixed{} ? Pose::rise : Pose::dash;
  if (runner.stance == Stance::wall_slide) return Pose::slide;
  if (runner.stance == Stance::air) return runner.body.speed.y < Fixed{} ? Pose::rise : Pose::fall;
  if (std::abs(px_per_s(runner.body.speed.x)) < 8)
    return fraction(age_s_ / 3) > 0.96F ? Pose::blink : Pose::stand;
  return static_cast<Pose>(static_cast<int>(Pose::run) + static_cast<int>(stride_ * run_frames) % run_frames);
}

void RunnerAnimator::advance(const platformer::Player& player, Vec2 feet, float elapsed_s) {
  const platformer::Runner& runner = player.runner;
  age_s_ += elapsed_s;
  stride_ = fraction(stride_ + std::abs(px_per_s(runner.body.speed.x)) * elapsed_s / stride_px);
  spent_ = mix(spent_, runner.has_dash || !player.alive() ? 0 : 1, smoothing_share(40, elapsed_s));
  sprite_.feet = feet;
  sprite_.pose = pose_for(player);
  // On a wall it looks the way that it would jump.
  sprite_.faces_left = runner.faces_left != (sprite_.pose == Pose::slide);
  const float breath = 0.03F * pulse(age_s_, 0.6F);
  const float resting = runner.stance == platformer::Stance::air
                            ? 0.2F * saturate(px_per_s(runner.body.speed.y) / 120 - 1)
                            : breath;
  sprite_.stretch = mix(sprite_.stretch, resting, smoothing_share(11, elapsed_s));
  trail_scarf(elapsed_s);

  for (RunnerSprite& image : afterimages_) image.opacity -= 2.2F * elapsed_s;
  std::erase_if(afterimages_, [](const RunnerSprite& image) { return image.opacity <= 0; });
  since_afterimage_s_ += elapsed_s;
  if (player.alive() && runner.stance == platformer::Stance::dash &&
      since_afterimage_s_ >= afterimage_gap_s) {
    since_afterimage_s_ = 0;
    afterimages_.emplace_back(sprite_).opacity = 0.5F;
  }
}

void RunnerAnimator::trail_scarf(float elapsed_s) {
  const float behind = sprite_.faces_left ? 1 : -1;
  scarf_[0] = sprite_.feet + Vec2{0.6F * behind, -5.3F * (1 + sprite_.stretch)};
  for (std::size_t i = 1; i < scarf_.size(); ++i) {
    const float flutter = pulse(age_s_ - 0.085F * static_cast<float>(i), 2) - 0.45F;
    const Vec2 rest = scarf_[i - 1] + Vec2{behind, 2.2F * flutter} * scarf_link_px;
    const Vec2 link = mix(scarf_[i], rest, smoothing_share(22, elapsed_s)) - scarf_[i - 1];
    scarf_[i] = scarf_[i - 1] + unit(link) * std::min(length(link), 1.25F * scarf_link_px);
  }
}

void RunnerAnimator::draw(Canvas& canvas, Color color, const ViewOptions& options) const {
  const Color scarf = mix(rgb(0xFFE27A), rgb(0x4A68C8), spent_);
  canvas.glow(sprite_.feet - Vec2{0, 6}, 22, scarf.alpha(0.1F).additive());
  for (RunnerSprite image : afterimages_) {
    image.color = palette::accent;
    if (!options.reduced_motion) draw_afterimage(canvas, image);
  }
  // It is shorter when spent, so that the dash shows without telling colours apart.
  const auto tail = std::span(scarf_).first(spent_ > 0.5F ? 4 : scarf_.size());
  for (const auto& [border, paint] : {std::pair(0.7F, palette::night), std::pair(0.0F, scarf)}) {
    for (std::size_t i = 1; i < tail.size(); ++i) {
      const float width = 2 - 0.2F * static_cast<float>(i) + border;
      canvas.line(tail[i - 1], tail[i], width, paint);
      canvas.circle(tail[i], width / 2, paint);
    }
  }
  RunnerSprite sprite = sprite_;
  sprite.color = mix(color, rgb(0x8C9CD8), 0.3F * spent_);
  draw_runner_sprite(canvas, sprite);
  const Vec2 neck{sprite.feet.x + (sprite.faces_left ? -0.3F : 0.3F), scarf_[0].y + 0.2F};
  canvas.line(neck - Vec2{1.9, 0}, neck + Vec2{1.9, 0}, 1, scarf);
}

void RunnerAnimator::draw_ghost(Canvas& canvas, Color color, float opacity) const {
  RunnerSprite sprite = sprite_;
  sprite.color = color;
  sprite.opacity = opacity;
  draw_runner_sprite(canvas, sprite);
}

}  // namespace stackrun::views
