#include "client/views/tetris_view.hpp"

#include "client/views/motion.hpp"
#include "client/views/scenery.hpp"

namespace stackrun::views {
namespace {

constexpr float bolt_flight_s = 0.4F;
constexpr float bolt_life_s = 0.65F;
constexpr std::size_t max_bolts = 32;

void draw_bolt(Canvas& canvas, Vec2 from, Vec2 to, float size, float age_s, Color color) {
  const Vec2 bend = mix(from, to, 0.5F) - Vec2{0, 0.3F * length(to - from)};
  constexpr int beads = 28;
  for (int bead = 0; bead < beads; ++bead) {
    const float behind = static_cast<float>(bead) / beads;
    const float t = age_s / bolt_flight_s - 0.3F * behind;
    if (t < 0 || t > 1) continue;
    const Vec2 at = mix(mix(from, bend, t), mix(bend, to, t), t);
    canvas.glow(at, 3 * size * (1 - 0.7F * behind), color.alpha(0.45F * (1 - behind)).additive());
    canvas.circle(at, 0.6F * size * (1 - behind), color.lighter(0.9F - behind));
  }
  const float landed = (age_s - bolt_flight_s) / (bolt_life_s - bolt_flight_s);
  if (landed > 0) canvas.ring(to, 5 * size * ease_out(landed), 4 * (1 - landed), color.alpha(1 - landed));
}

/// Beneath a board's name: a dot for each win that the series takes.
void draw_rounds_won(Canvas& canvas, int won, int needed) {
  constexpr float pitch = 16;
  Vec2 at{well.centre().x - pitch * static_cast<float>(needed - 1) / 2, well.bottom() + 50};
  for (int round = 0; round < needed; ++round, at.x += pitch)
    canvas.circle(at, 5, round < won ? palette::gold : white.alpha(0.25F));
}

}  // namespace

void TetrisView::hear(const Shot& shot) {
  for (const auto& [seat, cue] : shot.scene.cues) {
    if (!shot.has_seat(seat)) continue;
    const auto kind = static_cast<tetris::CueKind>(cue.kind);
    if (kind == tetris::CueKind::attack && shot.seat_count == 1 && !board_of(shot, seat).config.practice)
      continue;
    if (seats_[seat].board) seats_[seat].board->hear(cue, shot.options);
    const int sender = cue.args[1];
    if (kind != tetris::CueKind::garbage_arrived || !shot.has_seat(sender)) continue;
    const bool matters = seats_[seat].board || seats_[sender].board;
    if (matters && !shot.options.reduced_motion && bolts_.size() < max_bolts) {
      bolts_.push_back({sender, seat, std::min(cue.args[0], 10)});
    }
  }
}

void TetrisView::draw(Canvas& canvas, const Shot& shot) {
  seats_.resize(shot.seat_count);
  hear(shot);
  const Vantage vantage{shot.area, {shot.time_s * 0.02F, 0}, shot.time_s, false};
  draw_scenery(canvas, look_, vantage);
  canvas.gradient(shot.area, rgb(0x0A0C2C).alpha(0.5F), rgb(0x180A48).alpha(0.62F));
  draw_weather(canvas, look_, vantage);

  for (SeatView& seat : seats_) {
    seat.well = {};
    seat.drawn_in_full = false;
  }
  draw_seats(canvas, shot);
  for (SeatView& seat : seats_) {
    if (!seat.drawn_in_full) seat.board.reset();
  }
  draw_bolts(canvas, shot);
}

void TetrisView::draw_board(Canvas& canvas, const Shot& shot, int seat, const Rect& room, Trim trim,
                            std::span<const Statistic> goal) {
  SeatView& view = seats_[seat];
  if (!view.board) view.board.emplace();
  view.drawn_in_full = true;
  const bool alone = shot.seat_count == 1;
  Rect well_px;
  {
    const float outer_scale = canvas.pixels_per_unit();
    const auto saved = canvas.save();
    fit_board(canvas, room, trim);
    well_px = {canvas.to_window(well.origin()), well.size() * canvas.pixels_per_unit()};
    view.board->draw(canvas, board_of(shot, seat),
                     {trim, alone ? palette::accent : shot.color(seat), alone ? 0 : shot.place(seat),
                      !shot.present(seat), shot.time_s, shot.options, goal},
                     shot.elapsed_s);
    // However small the board, its name stays readable.
    const float size = std::max(21.0F, type_size::small * outer_scale / canvas.pixels_per_unit());
    TextStyle name =
        bold_style(size, Align::centre, alone ? palette::muted : shot.color(seat).lighter(0.35F));
    name.max_width = well.width + 30;
    name.shadow = true;
    const bool in_series = seat < std::ssize(shot.rounds_won);
    if (in_series) draw_rounds_won(canvas, shot.rounds_won[seat], shot.setup().rules.first_to);
    std::string words(alone ? shot.setup().mode->title : shot.seat(seat).name);
    // A small board has no figures, and side by side for points or time this one says who leads.
    if (trim == Trim::bare && !goal.empty() && shot.setup().mode->metric != modes::Metric::attack_lines) {
      words = goal.back().value + " · " + words;
    }
    canvas.text(words, {well.centre().x, well.bottom() + (in_series ? 26 : 32)}, name);
    if (trim != Trim::bare)
      draw_countdown(canvas, well.at(0.5F, 0.45F), shot.scene.clock_ticks, shot.options);
  }
  view.well = {canvas.from_window(well_px.origin()), well_px.size() / canvas.pixels_per_unit()};
}

void TetrisView::draw_bolts(Canvas& canvas, const Shot& shot) {
  for (Bolt& bolt : bolts_) bolt.age_s += shot.elapsed_s;
  std::erase_if(bolts_, [&](const Bolt& bolt) {
    return bolt.age_s >= bolt_life_s || !shot.has_seat(bolt.from) || !shot.has_seat(bolt.to);
  });
  for (const Bolt& bolt : bolts_) {
    const Rect& from = well_of(bolt.from);
    const Rect& to = well_of(bolt.to);
    if (from.width == 0 || to.width == 0) continue;
    draw_bolt(canvas, from.centre(), seats_[bolt.to].board ? to.at(-0.03F, 0.92F) : to.centre(),
              5 + 0.7F * static_cast<float>(bolt.lines), bolt.age_s,
              bolt.to == shot.followed ? palette::danger : palette::gold);
  }
}

std::optional<int> TetrisView::seat_at(Vec2 at) const {
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (seats_[seat].well.contains(at)) return seat;
  }
  return std::nullopt;
}

}  // namespace stackrun::views
