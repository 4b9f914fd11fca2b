#include "client/views/climb/climb_view.hpp"

#include <numeric>

#include "client/views/climb/climb_art.hpp"
#include "client/views/climb/climb_well_view.hpp"
#include "client/views/scenery.hpp"

namespace stackrun::views {
namespace {

constexpr float gauge_width = 64;

/// Each team's lava and best height, as bars from the ground to the goal.
void draw_gauge(Canvas& canvas, const Rect& area, std::span<const WellFrame> well_frames) {
  constexpr float pitch = 11;
  const auto goal = static_cast<float>(well_frames.front().goal_row);
  const float width = pitch * static_cast<float>(well_frames.size());
  const Rect track = Rect::around(area.centre(), {width, 0.7F * area.height});
  draw_plate(canvas, track.grown(6));
  draw_goal(canvas, {track.x - 1, track.y - 18, width + 2, 8}, well_frames.front().frame.time_s);
  Rect bar{track.x + 1.5F, track.y, pitch - 3, track.height};
  const auto up_to = [&](float rows) {
    const float height = bar.height * saturate(rows / goal);
    return Rect{bar.x, bar.bottom() - height, bar.width, height};
  };
  for (const WellFrame& well_frame : well_frames) {
    canvas.fill(bar, white.alpha(0.08F));
    canvas.fill(up_to(static_cast<float>(well_frame.state.best_row)), well_frame.color());
    const Rect lava = up_to(static_cast<float>(well_frame.state.lava.rounded()) / climb::cell_px);
    canvas.fill(lava, palette::night.alpha(0.6F));
    canvas.fill({lava.x - 1, lava.y - 1, lava.width + 2, 3}, lava_color);
    bar.x += pitch;
  }
}

class ClimbView final : public ModeView {
 public:
  explicit ClimbView(std::string_view theme) : theme_(theme_named(theme)) {}

  void draw(Canvas& canvas, const SceneFrame& frame) override {
    const auto& world = frame.shown(0).after->as<climb::World>();
    const auto& before = frame.shown(0).before->as<climb::World>();
    std::vector<WellFrame> well_frames;
    for (std::size_t index = 0; index < world.wells.size(); ++index) {
      const climb::Well& state = world.wells[index];
      well_frames.push_back(
          {frame, state, index < before.wells.size() ? before.wells[index] : state, world.goal_row});
    }
    for (const session::WorldCue& world_cue : frame.scene.cues) {
      if (const std::optional<int> index = world.well_of(world_cue.cue.player)) {
        wells_[*index].view.on_cue(world_cue.cue, well_frames[*index].color(), frame.options);
      }
    }
    const int followed = world.well_of(frame.followed).value_or(0);
    draw_backdrop(canvas, frame, well_frames[followed].state);
    draw_wells(canvas, frame, well_frames, followed);
  }

  Vec2 compact_size() const override {
    return board_bounds(BoardDetail::compact).size() + Vec2{gauge_width, 0};
  }

  std::optional<int> seat_at(Vec2 at) const override {
    const auto found =
        std::ranges::find_if(wells_, [&](const Slot& slot) { return slot.space.contains(at); });
    return found != wells_.end() ? std::optional(found->builder) : std::nullopt;
  }

 private:
  struct Slot {
    WellView view;
    Rect space;
    int builder = 0;
  };

  /// The skyline sinks as the followed team climbs.
  void draw_backdrop(Canvas& canvas, const SceneFrame& frame, const climb::Well& followed) {
    const float height = frame.options.reduced_motion ? 0 : static_cast<float>(followed.floor_row) / 40;
    height_ += (height - height_) * std::min(2 * frame.elapsed_s, 1.0F);
    const SceneryViewport viewport{frame.area, {frame.time_s * 0.01F, -height_}, frame.time_s, false};
    draw_scenery(canvas, theme_, viewport);
    canvas.fill(frame.area, palette::night.alpha(0.45F));
    draw_weather(canvas, theme_, viewport);
  }

  /// Wells that are played or followed here come first and are large. So is a single rival's.
  void draw_wells(Canvas& canvas, const SceneFrame& frame, std::vector<WellFrame>& well_frames,
                  int followed) {
    const auto played_here = [&](int index) {
      const climb::Well& state = well_frames[index].state;
      return index == followed || std::ranges::any_of(frame.scene.own_seats, [&](int seat) {
               return seat == state.builder || state.climber_of(seat) != nullptr;
             });
    };
    std::vector<int> order(well_frames.size());
    std::iota(order.begin(), order.end(), 0);
    const auto large = std::stable_partition(order.begin(), order.end(), played_here) - order.begin();
    const auto wanted_width = [&](int index) {
      const BoardDetail detail = well_frames[index].detail;
      return board_bounds(detail).width * (detail == BoardDetail::minimal ? 0.55F : 1);
    };
    const bool compact = frame.options.compact;
    const BoardDetail rivals =
        well_frames.size() == 2 && !compact ? BoardDetail::compact : BoardDetail::minimal;
    const BoardDetail own = large == 1 && !compact ? BoardDetail::full : BoardDetail::compact;
    float total = 0;
    for (const int index : order) {
      well_frames[index].detail = played_here(index) ? own : rivals;
      wells_[index].space = {};
      total += wanted_width(index);
    }

    const float gauge = well_frames.front().goal_row > 0 ? gauge_width : 0;
    // A small screen leaves out the rivals that do not fit. The gauge still shows them.
    for (; compact && std::ssize(order) > large && total + gauge > frame.area.width; order.pop_back())
      total -= wanted_width(order.back());
    const float scale = std::min((frame.area.width - gauge) / total, frame.area.height / design_size.y);
    float x = (frame.area.width - gauge - total * scale) / 2;
    for (const int index : order) {
      Slot& slot = wells_[index];
      slot.space = {x, 0, wanted_width(index) * scale, frame.area.height};
      slot.builder = well_frames[index].state.builder;
      x = slot.space.right();
      if (index == order.front() && gauge > 0) {
        draw_gauge(canvas, {x, 0, gauge, frame.area.height}, well_frames);
        x += gauge;
      }
      const auto saved = canvas.save();
      fit_board(canvas, slot.space, well_frames[index].detail);
      slot.view.draw(canvas, well_frames[index]);
      if (played_here(index))
        draw_countdown(canvas, well.at(0.5F, 0.4F), frame.scene.clock_ticks, frame.options);
    }
  }

  const LevelTheme& theme_;
  std::array<Slot, climb::max_teams> wells_;
  float height_ = 0;  ///< In heights of the window.
};

}  // namespace

std::unique_ptr<ModeView> make_climb_view(std::string_view theme) {
  return std::make_unique<ClimbView>(theme);
}

}  // namespace stackrun::views
