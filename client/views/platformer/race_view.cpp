#include "client/views/platformer/race_view.hpp"

#include <limits>

#include <fmt/format.h>

#include "client/views/format.hpp"
#include "client/views/hud.hpp"
#include "client/views/platformer/level_view.hpp"

namespace stackrun::views {
namespace {

constexpr int leaders_shown = 5;

int checkpoints_passed(const platformer::World& world) {
  return static_cast<int>(std::ranges::count_if(world.run.splits, [](int ticks) { return ticks > 0; }));
}

/// Those with a time come first, and then whoever passed the most checkpoints soonest.
std::vector<int> ranked_seats(const SceneFrame& frame) {
  std::vector<std::tuple<int, int, int, int>> keys;
  for (int seat = 0; seat < frame.seat_count; ++seat) {
    const platformer::World& world = world_of(frame, seat);
    if (!frame.present(seat) && world.best.finish_ticks == 0) continue;
    const auto& splits = world.run.splits;
    keys.emplace_back(world.best.finish_ticks > 0 ? world.best.finish_ticks : std::numeric_limits<int>::max(),
                      -checkpoints_passed(world), splits.empty() ? 0 : std::ranges::max(splits), seat);
  }
  std::ranges::sort(keys);
  std::vector<int> seats(keys.size());
  std::ranges::transform(keys, seats.begin(), [](const auto& key) { return std::get<3>(key); });
  return seats;
}

void draw_ranking(Canvas& canvas, const SceneFrame& frame) {
  const std::vector<int> seats = ranked_seats(frame);
  // In a narrow view the timer reaches into the corner.
  Rect row{12, frame.area.width < 880 ? 100 : 12, 236, 24};
  int place = 0;
  for (int rank = 0; rank < std::ssize(seats); ++rank) {
    const int seat = seats[rank];
    const int best_ticks = world_of(frame, seat).best.finish_ticks;
    if (rank == 0 || best_ticks == 0 || best_ticks != world_of(frame, seats[rank - 1]).best.finish_ticks)
      place = rank + 1;
    const bool followed = seat == frame.followed;
    if (rank >= (frame.options.compact ? 2 : leaders_shown) && !followed) continue;
    const platformer::World& world = world_of(frame, seat);
    const bool timed = best_ticks > 0;
    const float y = row.centre().y;
    draw_plate(canvas, row);
    if (followed) canvas.outline(row, control_radius, 1, white.alpha(0.7F));
    canvas.text(std::to_string(place), {row.x + 18, y},
                bold_style(type_size::small, Align::centre, place_color(place)));
    canvas.circle({row.x + 41, y}, 4, frame.color(seat));
    canvas.text(frame.seat(seat).name, {row.x + 52, y},
                {.size = type_size::small, .color = palette::text, .bold = followed, .max_width = 112});
    canvas.text(timed ? format_time(best_ticks)
                      : fmt::format("{} / {}", checkpoints_passed(world),
                                    world.compiled_level->checkpoints.size() + 1),
                {row.right() - 9, y},
                bold_style(type_size::small, Align::right, timed ? palette::gold : palette::muted));
    row.y += row.height + 3;
  }
}

void draw_timer(Canvas& canvas, const SceneFrame& frame) {
  const platformer::World& world = world_of(frame, frame.followed);
  const Rect plate = Rect::around({frame.area.centre().x, 36}, {164, 48});
  draw_plate(canvas, plate);
  canvas.text(format_time(world.run_ticks()), plate.centre(),
              bold_style(type_size::heading, Align::centre,
                         world.run.finish_ticks > 0 ? palette::gold : palette::text));
  const auto note = [&](float side, std::string_view label, const std::string& value, Color color) {
    const Rect box = Rect::around(plate.centre() + Vec2{side * 136, 0}, {100, 48});
    draw_plate(canvas, box);
    canvas.text(label, box.at(0.5F, 0.29F), caption_style(Align::centre));
    canvas.text(value, box.at(0.5F, 0.68F), bold_style(type_size::body, Align::centre, color));
  };
  note(-1, "BEST", world.best.finish_ticks > 0 ? format_time(world.best.finish_ticks) : std::string(no_value),
       palette::gold);
  const int left = world.ticks_left().value_or(0);
  note(1, "ENDS IN", format_seconds(left), left < 10 * ticks_per_second ? palette::danger : palette::text);
  if (world.compiled_level->coins.empty()) return;
  const Rect coin_plate{frame.area.right() - 104, 36, 92, 26};
  draw_plate(canvas, coin_plate);
  canvas.circle(coin_plate.at(0, 0.5F) + Vec2{16, 0}, 6, palette::gold);
  canvas.text(fmt::format("{} / {}", world.players.front().coins, world.compiled_level->coins.size()),
              coin_plate.centre() + Vec2{11, 0}, bold_style(type_size::small, Align::centre));
}

Callout split_callout(int ticks, int best_ticks) {
  if (best_ticks <= 0) return {format_time(ticks), palette::text, 2.2F};
  const double gap_s = (1.0 * ticks - best_ticks) / ticks_per_second;
  return {fmt::format("{}   {:+.2f}", format_time(ticks), gap_s), gap_s <= 0 ? palette::good : palette::coral,
          2.2F};
}

class RaceView final : public LevelView {
 public:
  explicit RaceView(std::string_view theme) : LevelView(theme, 0) {}

 private:
  void draw_hud(Canvas& canvas, const SceneFrame& frame) override {
    const platformer::World& world = world_of(frame, frame.followed);
    for (const auto& [seat, cue] : frame.scene.cues) {
      const auto kind = static_cast<platformer::CueKind>(cue.kind);
      if (seat != frame.followed) continue;
      if (kind == platformer::CueKind::checkpoint && cue.args[2] >= 0)
        split_ = split_callout(cue.args[3], world.best.split(cue.args[2]));
    }
    split_.age_s += frame.elapsed_s;
    finished_s_ = world.run.finish_ticks > 0 ? finished_s_ + frame.elapsed_s : 0;

    draw_timer(canvas, frame);
    if (frame.seat_count > 1) draw_ranking(canvas, frame);
    if (split_.showing()) {
      const auto saved = canvas.save();
      const Rect plate = Rect::around({frame.area.centre().x, 79}, {164, 30});
      canvas.fade(split_.opacity());
      draw_plate(canvas, plate);
      canvas.text(split_.text, plate.centre(), bold_style(type_size::body, Align::centre, split_.color));
    }
    if (world.run.finish_ticks > 0) draw_finish(canvas, frame, world);
  }

  void draw_finish(Canvas& canvas, const SceneFrame& frame, const platformer::World& world) const {
    const bool best = world.run.finish_ticks <= world.best.finish_ticks;
    const Rect card = Rect::around(frame.area.at(0.5F, 0.3F), {320, 116});
    const auto saved = canvas.save();
    canvas.fade(saturate(5 * finished_s_));
    draw_panel(canvas, card);
    canvas.text(best ? "BEST FINISH" : "FINISH", card.at(0.5F, 0.24F), caption_style(Align::centre));
    const Callout time{format_time(world.run.finish_ticks), best ? palette::gold : palette::text, 2,
                       std::min(finished_s_, 1.0F)};
    time.draw(canvas, card.at(0.5F, 0.62F), bold_style(type_size::title, Align::centre), frame.options);
  }

  Callout split_;
  float finished_s_ = 0;
};

}  // namespace

std::unique_ptr<ModeView> make_race_view(std::string_view theme) { return std::make_unique<RaceView>(theme); }

}  // namespace stackrun::views
