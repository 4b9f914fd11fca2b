#include "client/views/tetris/board_effects.hpp"

#include <fmt/format.h>

#include "client/views/animation.hpp"
#include "client/views/tetris/tetris_stats.hpp"

namespace stackrun::views {
namespace {

constexpr float flash_life_s = 0.3F;
constexpr std::size_t max_flashes = 64;

}  // namespace

void BoardEffects::on_cue(const Cue& cue, const ViewOptions& options) {
  using tetris::CueKind;
  const int amount = cue.args[0];
  switch (static_cast<CueKind>(cue.kind)) {
    case CueKind::hard_drop: on_hard_drop(cue.args); break;
    case CueKind::lock: on_lock(tetris::locked_piece(cue)); break;
    case CueKind::clear: on_clear(tetris::Clear::unpack(cue.args)); break;
    case CueKind::attack:
      callouts_[attack_line] = amount > 0 ? Callout{fmt::format("+{}", amount), palette::gold, 0.9F}
                                          : Callout{fmt::format("–{}", cue.args[1]), palette::accent, 0.9F};
      break;
    case CueKind::garbage_rose:
      push_.y -= 5 + 2 * static_cast<float>(std::min(amount, 8));
      glow_color_ = palette::danger.alpha(0.6F);
      particles_.emit(Rect{0, well.bottom(), well.width, 0},
                      {ParticleKind::spark, palette::danger, 18, 5, 120, 0.5F, {0, -160}});
      break;
    case CueKind::level_up:
      callouts_[banner_line] = {fmt::format("LEVEL {}", amount), palette::accent, 1.2F};
      break;
    case CueKind::knockout: callouts_[banner_line] = {"K.O.", palette::coral, 0.9F}; break;
    case CueKind::lost:
      push_.y += 30;
      glow_color_ = palette::danger;
      particles_.emit(well,
                      {ParticleKind::chip, block_color(Block::garbage), 70, 16, 260, 1, {0, -120}, 1400});
      break;
    case CueKind::finished:
      glow_color_ = palette::gold;
      particles_.emit(well, {ParticleKind::spark, palette::gold, 70, 7, 200, 1.4F, {0, -150}});
      break;
    default: break;
  }
  if (options.reduced_motion || flashes_.size() > max_flashes) flashes_.clear();
  if (options.reduced_motion) {
    particles_ = {};
    push_ = {};
    glow_color_ = {};
  }
}

void BoardEffects::on_hard_drop(const Arguments& args) {
  const Rect top_left = cell_box({args[0], args[3]});
  const float length = std::min(static_cast<float>(args[2]), 12.0F) * cell_side;
  const Rect trail{top_left.x, top_left.y - length, cell_box({args[1], 0}).right() - top_left.x,
                   length + cell_side};
  flashes_.push_back({FlashKind::trail, trail, white});
  push_.y += 7;
}

void BoardEffects::on_lock(tetris::Piece piece) {
  last_locked_ = piece;
  const Color color = block_color(block_of(piece.shape));
  if (!flashes_.empty() && flashes_.back().kind == FlashKind::trail && flashes_.back().age_s == 0) {
    flashes_.back().color = color;
    particles_.emit(flashes_.back().area, {ParticleKind::spark, color, 7, 3.5F, 20, 0.5F, {0, -110}});
  }
  for (const Point cell : piece.cells()) flashes_.push_back({FlashKind::cell, cell_box(cell), white});
}

void BoardEffects::on_clear(const tetris::Clear& clear) {
  const bool spun = clear.spin != tetris::Spin::none;
  const bool hard = spun || clear.lines >= 4;
  const Color color = block_color(block_of(last_locked_.shape));
  callouts_[spin_line] = {spin_name(clear, last_locked_.shape), color.lighter(0.25F)};
  callouts_[clear_line] = {std::string(clear_name(clear)), hard && !spun ? color : palette::text};
  callouts_[combo_line] = {clear.combo > 0 ? fmt::format("{} COMBO", clear.combo) : "", palette::good};
  if (clear.perfect_clear) callouts_[banner_line] = {"ALL CLEAR", palette::gold, 2};
  if (hard || clear.perfect_clear) glow_color_ = clear.perfect_clear ? palette::gold : color;
  if (spun)
    particles_.emit(cell_box(last_locked_.corner() + Point{1, 1}).centre(),
                    {ParticleKind::wave, color.alpha(0.7F), 1, 110, 0, 0.35F});
  // The cells that just locked have moved or gone.
  if (clear.lines > 0)
    std::erase_if(flashes_, [](const Flash& flash) { return flash.kind == FlashKind::cell; });
  push_.y += 2.5F * static_cast<float>(clear.lines);
  for (int y = 0; y < tetris::board_height; ++y) {
    if ((clear.rows & tetris::row_bit(y)) == 0) continue;
    const Rect row{0, cell_box({0, y}).y, well.width, cell_side};
    flashes_.push_back({FlashKind::row, row, color});
    particles_.emit(
        row, {ParticleKind::chip, color.lighter(0.3F), 10, 9, hard ? 420.0F : 240.0F, 0.7F, {0, -120}, 900});
    particles_.emit(row, {ParticleKind::spark, color, 8, 5, hard ? 500.0F : 200.0F, 0.6F});
  }
}

void BoardEffects::advance(float elapsed_s) {
  for (Flash& flash : flashes_) flash.age_s += elapsed_s;
  std::erase_if(flashes_, [](const Flash& flash) { return flash.age_s >= flash_life_s; });
  for (Callout& callout : callouts_) callout.age_s += elapsed_s;
  particles_.advance(elapsed_s);
  recoil_ = mix(recoil_, push_, smoothing_share(35, elapsed_s));
  push_ = push_ * (1 - smoothing_share(14, elapsed_s));
  glow_color_ = glow_color_.alpha(1 - smoothing_share(3.5F, elapsed_s));
}

void BoardEffects::draw_behind_blocks(Canvas& canvas) const {
  for (const Flash& flash : flashes_) {
    if (flash.kind != FlashKind::trail) continue;
    canvas.gradient(flash.area, {},
                    flash.color.alpha(0.4F * (1 - ease_out(flash.age_s / flash_life_s))).additive());
  }
}

void BoardEffects::draw_over_blocks(Canvas& canvas, const ViewOptions& options) const {
  for (const Flash& flash : flashes_) {
    const float gone = ease_out(flash.age_s / flash_life_s);
    if (flash.kind == FlashKind::cell) canvas.fill(flash.area, white.alpha(0.5F * (1 - gone)).additive());
    if (flash.kind != FlashKind::row) continue;
    const Rect beam = Rect::around(flash.area.centre(), {well.width + 50 * gone, cell_side * (1 - gone)});
    canvas.shadow(beam, 18, flash.color.alpha(0.7F * (1 - gone)).additive());
    canvas.fill(beam, flash.color.lighter(1 - 0.7F * gone).alpha(saturate(2.5F * (1 - gone))).additive());
  }
  particles_.draw(canvas);
  const Callout& attack = callouts_[attack_line];
  const Vec2 landed = cell_box(last_locked_.corner() + Point{1, 4}).centre();
  attack.draw(
      canvas,
      {std::clamp(landed.x, 40.0F, well.width - 40), std::max(landed.y, 60.0F) - 40 * ease_out(attack.age_s)},
      bold_style(44, Align::centre), options);
  callouts_[banner_line].draw(canvas, well.at(0.5F, 0.3F), bold_style(48, Align::centre), options);
}

void BoardEffects::draw_clear_names(Canvas& canvas, Vec2 at, Align align, const ViewOptions& options) const {
  callouts_[spin_line].draw(canvas, at, bold_style(20, align), options);
  callouts_[clear_line].draw(canvas, at + Vec2{0, 28}, bold_style(32, align), options);
  callouts_[combo_line].draw(canvas, at + Vec2{0, 58}, bold_style(22, align), options);
}

}  // namespace stackrun::views
