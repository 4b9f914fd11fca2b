#include "client/views/tetris/royale_view.hpp"

#include <fmt/format.h>

#include "client/views/animation.hpp"
#include "client/views/tetris/grid.hpp"
#include "client/views/tetris/tetris_view.hpp"

namespace stackrun::views {
namespace {

constexpr float centre_width = 560;
constexpr float strategies_height = 20;
constexpr int badge_count = 4;

bool in_play(const SceneFrame& frame, int seat) {
  return frame.present(seat) && !board_of(frame, seat).over();
}

/// One rectangle for each upright run of one colour, straight from the board's bit masks.
void draw_small_stack(Canvas& canvas, const tetris::Stack& stack, const Rect& area) {
  const float cell = area.width / tetris::board_width;
  for (int x = 0; x < tetris::board_width; ++x) {
    const tetris::Rows solid = stack.board.columns[x] & tetris::rows_below(tetris::visible_rows);
    tetris::Rows ends = ~(solid >> 1);
    for (const tetris::Board& bits : stack.colour_bits) ends |= bits.columns[x] ^ (bits.columns[x] >> 1);
    for (tetris::Rows left = solid; left != 0;) {
      const int bottom = std::countr_zero(left);
      const int top = std::countr_zero(left & ends) + 1;
      left &= ~tetris::rows_below(top);
      const Color color = block_color(block_of(stack.colour({x, bottom}))).darker(0.14F);
      canvas.fill({area.x + cell * x, area.bottom() - cell * top, cell, cell * (top - bottom)}, color);
    }
  }
}

void draw_badges(Canvas& canvas, Vec2 first, float radius, int earned, int shown) {
  for (int badge = 0; badge < shown; ++badge) {
    const Vec2 at = first + Vec2{2.3F * radius * badge, 0};
    canvas.polygon(
        std::array{at - Vec2{0, radius}, at + Vec2{radius, 0}, at + Vec2{0, radius}, at - Vec2{radius, 0}},
        badge < earned ? palette::gold : white.alpha(0.2F));
  }
}

void draw_small_board(Canvas& canvas, const SceneFrame& frame, int seat, const Rect& area) {
  const tetris::World& world = board_of(frame, seat);
  const float cell = area.width / tetris::board_width;
  if (!in_play(frame, seat)) {
    canvas.fill(area, palette::night.alpha(0.4F));
    const int place = frame.place(seat);
    canvas.text(place > 0 ? std::to_string(place) : "KO", area.centre(),
                bold_style(4 * cell, Align::centre, place > 3 ? palette::faint : place_color(place)));
    return;
  }
  const bool danger = world.in_danger();
  canvas.fill(area.grown(canvas.whole_pixels(1)), danger ? palette::danger : palette::edge);
  canvas.fill(area,
              mix(palette::night, palette::danger, danger ? 0.15F + 0.15F * pulse(frame.time_s, 1.6F) : 0));
  draw_small_stack(canvas, world.stack, area);
  if (world.falling) {
    for (const Point at : world.falling->piece.cells()) {
      if (at.y >= tetris::visible_rows) continue;
      canvas.fill({area.x + cell * at.x, area.bottom() - cell * (at.y + 1), cell, cell},
                  block_color(block_of(world.falling->piece.shape)));
    }
  }
  const float pending = std::min(area.height, cell * world.garbage.pending_lines());
  if (pending > 0) canvas.fill({area.x - 1, area.bottom() - pending, 3, pending}, palette::danger);
  const int badges = tetris::badges_for(world.targeting.badge_points);
  draw_badges(canvas, area.origin() + Vec2{1.5, 1.6} * cell, cell, badges, badges);
}

void draw_reticle(Canvas& canvas, Vec2 centre, float radius, Color color) {
  canvas.circle(centre, radius, palette::night.alpha(0.45F));
  canvas.ring(centre, radius, 2.5F, color);
  for (const Vec2 direction : {Vec2{1, 0}, Vec2{-1, 0}, Vec2{0, 1}, Vec2{0, -1}}) {
    canvas.line(centre + direction * (0.5F * radius), centre + direction * (1.4F * radius), 2.5F, color);
  }
}

void draw_strategies(Canvas& canvas, Vec2 centre, tetris::TargetStrategy chosen) {
  constexpr std::array<std::string_view, 5> names{"RANDOM", "KNOCKOUTS", "BADGES", "ATTACKERS", "BY HAND"};
  for (int index = 0; index < std::ssize(names); ++index) {
    const Rect chip = Rect::around(centre + Vec2{102 * (index - 2), 0}, {98, 24});
    const bool on = index == static_cast<int>(chosen);
    canvas.rounded(chip, control_radius, on ? palette::accent : palette::night.alpha(0.6F));
    canvas.text(names[index], chip.centre(),
                bold_style(type_size::caption, Align::centre, on ? palette::night : palette::muted));
  }
}

class RoyaleView final : public TetrisView {
 public:
  using TetrisView::TetrisView;
  Vec2 compact_size() const override { return {centre_width, design_size.y + strategies_height}; }

 private:
  void draw_seats(Canvas& canvas, const SceneFrame& frame) override {
    const int alive = update_shown_seats(frame);
    std::vector<int> rivals = shown_;
    std::erase(rivals, frame.followed);
    if (frame.options.compact) return draw_compact(canvas, frame, rivals, alive);
    const float grid_width = (frame.area.width - centre_width) / 2 - 6;
    const std::size_t half = (rivals.size() + 1) / 2;
    const Rect grid{6, 30, grid_width, frame.area.height - 60};
    draw_rival_grid(canvas, frame, std::span(rivals).first(half), grid, half);
    draw_rival_grid(canvas, frame, std::span(rivals).subspan(half),
                    grid.moved({grid_width + centre_width, 0}), half);

    const tetris::Targeting& targeting = board_of(frame, frame.followed).targeting;
    const Rect space{frame.area.centre().x - centre_width / 2, 30, centre_width, frame.area.height - 40};
    const std::array<Statistic, 3> goal{
        {{"BADGES", fmt::format("+{}%", 25 * tetris::badges_for(targeting.badge_points))},
         {"KNOCKOUTS", format_count(targeting.knockouts)},
         {"PLAYERS LEFT", format_count(alive)}}};
    if (in_play(frame, frame.followed)) draw_aims(canvas, frame, rivals, space.at(0.5F, 0.9F));
    draw_board(canvas, frame, frame.followed, space, BoardDetail::full, goal);
    const Rect& centre = well_of(frame.followed);
    draw_badges(canvas, centre.at(1.11F, 0.685F), 7, tetris::badges_for(targeting.badge_points), badge_count);
    draw_strategies(canvas, {centre.centre().x, std::max(20.0F, centre.y - 80)}, targeting.strategy);
  }

  void draw_compact(Canvas& canvas, const SceneFrame& frame, const std::vector<int>& rivals, int alive) {
    const Vec2 size{frame.area.width - 60, frame.area.height - strategies_height};
    const Rect space = Rect::around(frame.area.centre() + Vec2{0, strategies_height / 2}, size);
    draw_board(canvas, frame, frame.followed, space, BoardDetail::compact,
               std::array<Statistic, 1>{{{"PLAYERS LEFT", format_count(alive)}}});
    const auto [left, right] = room_beside(frame, frame.followed);
    const float left_share =
        left.width * left.height / (left.width * left.height + right.width * right.height);
    const auto split = static_cast<std::size_t>(std::lround(left_share * static_cast<float>(rivals.size())));
    draw_rival_grid(canvas, frame, std::span(rivals).first(split), left, split);
    draw_rival_grid(canvas, frame, std::span(rivals).subspan(split), right, rivals.size() - split);
    const Rect& centre = well_of(frame.followed);
    if (in_play(frame, frame.followed)) draw_aims(canvas, frame, rivals, centre.at(0.5F, 1));
    const tetris::Targeting& targeting = board_of(frame, frame.followed).targeting;
    draw_badges(canvas, centre.at(1.1F, -0.03F), 7, tetris::badges_for(targeting.badge_points), badge_count);
    draw_strategies(canvas, {centre.centre().x, std::max(14.0F, centre.y - 80)}, targeting.strategy);
  }

  /// Boards keep their places until most are out, and then the survivors grow. Gives how many play on.
  int update_shown_seats(const SceneFrame& frame) {
    std::vector<int> alive;
    for (int seat = 0; seat < frame.seat_count; ++seat) {
      if (in_play(frame, seat)) alive.push_back(seat);
    }
    // At the start, and when a replay has gone back.
    const bool stale = !std::ranges::includes(shown_, alive);
    if (stale || (shown_.size() > 5 && alive.size() > 1 && 3 * alive.size() <= shown_.size())) shown_ = alive;
    return static_cast<int>(alive.size());
  }

  void draw_rival_grid(Canvas& canvas, const SceneFrame& frame, std::span<const int> seats, const Rect& area,
                       std::size_t capacity) {
    const bool named = capacity <= 20 && !frame.options.compact;
    const bool wide = capacity <= 4;
    const Vec2 shape = wide ? board_bounds(BoardDetail::minimal).size() : named ? Vec2{12, 25} : Vec2{11, 22};
    const std::vector<Rect> spaces = pack_grid(area, static_cast<int>(capacity), shape);
    for (std::size_t i = 0; i < seats.size(); ++i) {
      if (wide) {
        draw_board(canvas, frame, seats[i], spaces[i], BoardDetail::minimal, {});
        continue;
      }
      const float cell_px = std::floor(spaces[i].width / shape.x * canvas.pixels_per_unit() + 0.05F);
      const float cell = std::max(1.0F, cell_px) / canvas.pixels_per_unit();
      const Rect box{spaces[i].centre().x - 5 * cell, spaces[i].y + cell, 10 * cell, 20 * cell};
      draw_small_board(canvas, frame, seats[i], box);
      set_well_area(seats[i], box);
      if (!named) continue;
      canvas.text(frame.seat(seats[i]).name, box.at(0.5F, 1) + Vec2{0, 11},
                  {.size = type_size::caption,
                   .color = palette::muted,
                   .align = Align::centre,
                   .max_width = spaces[i].width - 4});
    }
  }

  void draw_aims(Canvas& canvas, const SceneFrame& frame, const std::vector<int>& rivals, Vec2 home) const {
    const tetris::Targeting& own = board_of(frame, frame.followed).targeting;
    for (const int seat : rivals) {
      if (!in_play(frame, seat)) continue;
      const Rect& box = well_of(seat);
      const bool attacker = board_of(frame, seat).targeting.target == frame.followed;
      if (attacker) {
        canvas.line(box.at(0.5F, 1), home, 1.5F, palette::gold.alpha(0.4F));
        canvas.outline(box.grown(3), 3, 2, palette::gold);
      }
      if (seat == own.target || (attacker && own.strategy == tetris::TargetStrategy::attackers)) {
        if (!attacker) canvas.outline(box.grown(3), 3, 2, palette::accent);
        draw_reticle(canvas, box.at(0.5F, 0.35F), 12 + 1.5F * pulse(frame.time_s, 1), palette::accent);
      }
    }
  }

  std::vector<int> shown_;  ///< In order.
};

}  // namespace

std::unique_ptr<ModeView> make_royale_view(std::string_view theme) {
  return std::make_unique<RoyaleView>(theme);
}

}  // namespace stackrun::views
