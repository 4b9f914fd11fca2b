#include "client/views/tetris/tetris_view.hpp"

#include <fmt/format.h>

#include "client/views/animation.hpp"
#include "client/views/format.hpp"
#include "client/views/scenery.hpp"

namespace stackrun::views {
namespace {

constexpr float trail_flight_s = 0.4F;
constexpr float trail_life_s = 0.65F;
constexpr std::size_t max_trails = 32;

void draw_attack_trail(Canvas& canvas, Vec2 from, Vec2 to, float size, float age_s, Color color) {
  const Vec2 bend = mix(from, to, 0.5F) - Vec2{0, 0.3F * length(to - from)};
  constexpr int beads = 28;
  for (int bead = 0; bead < beads; ++bead) {
    const float behind = static_cast<float>(bead) / beads;
    const float t = age_s / trail_flight_s - 0.3F * behind;
    if (t < 0 || t > 1) continue;
    const Vec2 at = mix(mix(from, bend, t), mix(bend, to, t), t);
    canvas.glow(at, 3 * size * (1 - 0.7F * behind), color.alpha(0.45F * (1 - behind)).additive());
    canvas.circle(at, 0.6F * size * (1 - behind), color.lighter(0.9F - behind));
  }
  const float landed = (age_s - trail_flight_s) / (trail_life_s - trail_flight_s);
  if (landed > 0) canvas.ring(to, 5 * size * ease_out(landed), 4 * (1 - landed), color.alpha(1 - landed));
}

/// Beneath a board's name: a dot for each win that the series takes.
void draw_rounds_won(Canvas& canvas, int won, int needed) {
  constexpr float pitch = 16;
  Vec2 at{well.centre().x - pitch * static_cast<float>(needed - 1) / 2, well.bottom() + 50};
  for (int round = 0; round < needed; ++round, at.x += pitch)
    canvas.circle(at, 5, round < won ? palette::gold : white.alpha(0.25F));
}

/// What a board without its columns of statistics shows beneath it on a small screen.
std::string compact_caption(const tetris::World& world, const Statistic& goal) {
  const bool timed = world.config.goal == tetris::Goal::ticks;
  return fmt::format("{}  ·  {} {}", format_seconds(timed ? world.remaining() : world.stats.ticks),
                     goal.label, goal.value);
}

}  // namespace

void TetrisView::handle_cues(const SceneFrame& frame) {
  for (const auto& [seat, cue] : frame.scene.cues) {
    if (!frame.has_seat(seat)) continue;
    const auto kind = static_cast<tetris::CueKind>(cue.kind);
    if (kind == tetris::CueKind::attack && frame.seat_count == 1 && !board_of(frame, seat).config.practice)
      continue;
    if (seats_[seat].board) seats_[seat].board->on_cue(cue, frame.options);
    const int sender = cue.args[1];
    if (kind != tetris::CueKind::garbage_arrived || !frame.has_seat(sender)) continue;
    const bool matters = seats_[seat].board || seats_[sender].board;
    if (matters && !frame.options.reduced_motion && trails_.size() < max_trails) {
      trails_.push_back({sender, seat, std::min(cue.args[0], 10)});
    }
  }
}

void TetrisView::draw(Canvas& canvas, const SceneFrame& frame) {
  seats_.resize(frame.seat_count);
  handle_cues(frame);
  const SceneryViewport viewport{frame.area, {frame.time_s * 0.02F, 0}, frame.time_s, false};
  draw_scenery(canvas, theme_, viewport);
  canvas.gradient(frame.area, rgb(0x0A0C2C).alpha(0.5F), rgb(0x180A48).alpha(0.62F));
  draw_weather(canvas, theme_, viewport);

  for (SeatView& seat : seats_) {
    seat.well = {};
    seat.drawn_in_full = false;
  }
  draw_seats(canvas, frame);
  for (SeatView& seat : seats_) {
    if (!seat.drawn_in_full) seat.board.reset();
  }
  draw_attack_trails(canvas, frame);
}

void TetrisView::draw_board(Canvas& canvas, const SceneFrame& frame, int seat, const Rect& space,
                            BoardDetail detail, std::span<const Statistic> goal) {
  SeatView& view = seats_[seat];
  if (!view.board) view.board.emplace();
  view.drawn_in_full = true;
  const bool alone = frame.seat_count == 1;
  Rect well_px;
  {
    const float outer_scale = canvas.pixels_per_unit();
    const auto saved = canvas.save();
    fit_board(canvas, space, detail);
    well_px = {canvas.to_window(well.origin()), well.size() * canvas.pixels_per_unit()};
    view.board->draw(canvas, board_of(frame, seat),
                     {detail, alone ? palette::accent : frame.color(seat), alone ? 0 : frame.place(seat),
                      !frame.present(seat), frame.time_s, frame.options, goal},
                     frame.elapsed_s);
    // However small the board, its name stays readable.
    const float size = std::max(21.0F, type_size::small * outer_scale / canvas.pixels_per_unit());
    TextStyle name =
        bold_style(size, Align::centre, alone ? palette::muted : frame.color(seat).lighter(0.35F));
    name.max_width = well.width + 30;
    name.shadow = true;
    const bool in_series = seat < std::ssize(frame.rounds_won);
    if (in_series) draw_rounds_won(canvas, frame.rounds_won[seat], frame.setup().rules.first_to);
    std::string words(alone ? frame.setup().mode->title : frame.seat(seat).name);
    // A small board has no statistics, so in a match for points or time its name shows the main one.
    if (detail == BoardDetail::minimal && !goal.empty() &&
        frame.setup().mode->metric != modes::Metric::attack_lines) {
      words = goal.back().value + " · " + words;
    }
    if (detail == BoardDetail::compact && frame.options.compact && !goal.empty()) {
      const std::string caption = compact_caption(board_of(frame, seat), goal.back());
      words = frame.is_own(seat) || alone ? caption : words + "  ·  " + caption;
      name.max_width = board_bounds(detail).width;
      name.size = 26;
    }
    canvas.text(words, {well.centre().x, well.bottom() + (in_series ? 26 : 32)}, name);
    if (detail != BoardDetail::minimal)
      draw_countdown(canvas, well.at(0.5F, 0.45F), frame.scene.clock_ticks, frame.options);
  }
  view.well = {canvas.from_window(well_px.origin()), well_px.size() / canvas.pixels_per_unit()};
}

std::array<Rect, 2> TetrisView::room_beside(const SceneFrame& frame, int seat) const {
  const Rect& board = well_of(seat);
  const float scale = board.width / well.width;
  const auto side = [&](float tray_height) {
    const Rect beneath{0, board.y + tray_height * scale, board.x - 22 * scale,
                       board.height - tray_height * scale};
    const Rect beside{0, board.y, board.x + board_bounds(BoardDetail::compact).x * scale, board.height};
    return beside.width * beside.height > beneath.width * beneath.height ? beside : beneath;
  };
  const Rect right = side(290);
  return {side(130).moved({2, 0}), right.moved({frame.area.width - right.width - 2, 0})};
}

void TetrisView::draw_attack_trails(Canvas& canvas, const SceneFrame& frame) {
  for (AttackTrail& trail : trails_) trail.age_s += frame.elapsed_s;
  std::erase_if(trails_, [&](const AttackTrail& trail) {
    return trail.age_s >= trail_life_s || !frame.has_seat(trail.from) || !frame.has_seat(trail.to);
  });
  for (const AttackTrail& trail : trails_) {
    const Rect& from = well_of(trail.from);
    const Rect& to = well_of(trail.to);
    if (from.width == 0 || to.width == 0) continue;
    draw_attack_trail(canvas, from.centre(), seats_[trail.to].board ? to.at(-0.03F, 0.92F) : to.centre(),
                      5 + 0.7F * static_cast<float>(trail.lines), trail.age_s,
                      trail.to == frame.followed ? palette::danger : palette::gold);
  }
}

std::optional<int> TetrisView::seat_at(Vec2 at) const {
  for (int seat = 0; seat < std::ssize(seats_); ++seat) {
    if (seats_[seat].well.contains(at)) return seat;
  }
  return std::nullopt;
}

}  // namespace stackrun::views
