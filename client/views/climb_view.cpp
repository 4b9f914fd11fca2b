// A round of Climb: the wells side by side, and a gauge that compares their heights.
#include <numeric>

#include "client/views/climb_art.hpp"
#include "client/views/climb_well_view.hpp"
#include "client/views/scenery.hpp"

namespace stackrun::views {
namespace {

constexpr float gauge_width = 64;

/// Each team's lava and best height, as bars from the ground to the goal.
void draw_gauge(Canvas& canvas, const Rect& area, std::span<const WellShot> frames) {
  constexpr float pitch = 11;
  const auto goal = static_cast<float>(frames.front().goal_row);
  const float width = pitch * static_cast<float>(frames.size());
  const Rect track = Rect::around(area.centre(), {width, 0.7F * area.height});
  draw_plate(canvas, track.grown(6));
  draw_goal(canvas, {track.x - 1, track.y - 18, width + 2, 8}, frames.front().shot.time_s);
  Rect bar{track.x + 1.5F, track.y, pitch - 3, track.height};
  const auto up_to = [&](float rows) {
    const float height = bar.height * saturate(rows / goal);
    return Rect{bar.x, bar.bottom() - height, bar.width, height};
  };
  for (const WellShot& frame : frames) {
    canvas.fill(bar, white.alpha(0.08F));
    canvas.fill(up_to(static_cast<float>(frame.state.best_row)), frame.color());
    const Rect lava = up_to(static_cast<float>(frame.state.lava.rounded()) / climb::cell_px);
    canvas.fill(lava, palette::night.alpha(0.6F));
    canvas.fill({lava.x - 1, lava.y - 1, lava.width + 2, 3}, lava_color);
    bar.x += pitch;
  }
}

class ClimbView final : public ModeView {
 public:
  explicit ClimbView(std::string_view look) : look_(look_named(look)) {}

  void draw(Canvas& canvas, const Shot& shot) override {
    const auto& world = shot.shown(0).after->as<climb::World>();
    const auto& before = shot.shown(0).before->as<climb::World>();
    std::vector<WellShot> frames;
    for (std::size_t index = 0; index < world.wells.size(); ++index) {
      const climb::Well& state = world.wells[index];
      frames.push_back(
          {shot, state, index < before.wells.size() ? before.wells[index] : state, world.goal_row});
    }
    for (const session::WorldCue& heard : shot.scene.cues) {
      if (const std::optional<int> index = world.well_of(heard.cue.player)) {
        wells_[*index].view.hear(heard.cue, frames[*index].color(), shot.options);
      }
    }
    const int followed = world.well_of(shot.followed).value_or(0);
    draw_backdrop(canvas, shot, frames[followed].state);
    draw_wells(canvas, shot, frames, followed);
  }

  std::optional<int> seat_at(Vec2 at) const override {
    const auto* found =
        std::ranges::find_if(wells_, [&](const Slot& slot) { return slot.room.contains(at); });
    return found != wells_.end() ? std::optional(found->builder) : std::nullopt;
  }

 private:
  struct Slot {
    WellView view;
    Rect room;
    int builder = 0;
  };

  /// The skyline sinks as the followed team climbs.
  void draw_backdrop(Canvas& canvas, const Shot& shot, const climb::Well& followed) {
    const float height = shot.options.reduced_motion ? 0 : static_cast<float>(followed.floor_row) / 40;
    height_ += (height - height_) * std::min(2 * shot.elapsed_s, 1.0F);
    const Vantage vantage{shot.area, {shot.time_s * 0.01F, -height_}, shot.time_s, false};
    draw_scenery(canvas, look_, vantage);
    canvas.fill(shot.area, palette::night.alpha(0.45F));
    draw_weather(canvas, look_, vantage);
  }

  /// Wells that are played or followed here come first and are large. So is a single rival's.
  void draw_wells(Canvas& canvas, const Shot& shot, std::vector<WellShot>& frames, int followed) {
    const auto played_here = [&](int index) {
      const climb::Well& state = frames[index].state;
      return index == followed || std::ranges::any_of(shot.scene.own_seats, [&](int seat) {
               return seat == state.builder || state.climber_of(seat) != nullptr;
             });
    };
    std::vector<int> order(frames.size());
    std::iota(order.begin(), order.end(), 0);
    const auto large = std::stable_partition(order.begin(), order.end(), played_here) - order.begin();
    const auto wanted_width = [&](int index) {
      const Trim trim = frames[index].trim;
      return board_bounds(trim).width * (trim == Trim::bare ? 0.55F : 1);
    };
    float total = 0;
    for (const int index : order) {
      const Trim rivals = frames.size() == 2 ? Trim::compact : Trim::bare;
      frames[index].trim = !played_here(index) ? rivals : large == 1 ? Trim::full : Trim::compact;
      total += wanted_width(index);
    }

    const float gauge = frames.front().goal_row > 0 ? gauge_width : 0;
    const float scale = std::min((shot.area.width - gauge) / total, shot.area.height / design_size.y);
    float x = (shot.area.width - gauge - total * scale) / 2;
    for (const int index : order) {
      Slot& slot = wells_[index];
      slot.room = {x, 0, wanted_width(index) * scale, shot.area.height};
      slot.builder = frames[index].state.builder;
      x = slot.room.right();
      if (index == order.front() && gauge > 0) {
        draw_gauge(canvas, {x, 0, gauge, shot.area.height}, frames);
        x += gauge;
      }
      const auto saved = canvas.save();
      fit_board(canvas, slot.room, frames[index].trim);
      slot.view.draw(canvas, frames[index]);
      if (played_here(index))
        draw_countdown(canvas, well.at(0.5F, 0.4F), shot.scene.clock_ticks, shot.options);
    }
  }

  const Look& look_;
  std::array<Slot, climb::max_teams> wells_;
  float height_ = 0;  ///< In heights of the window.
};

}  // namespace

std::unique_ptr<ModeView> make_climb_view(std::string_view look) { return std::make_unique<ClimbView>(look); }

}  // namespace stackrun::views
