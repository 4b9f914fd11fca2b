#include "client/views/match_view.hpp"

#include <stdexcept>

#include "client/views/mode_view.hpp"
#include "common/modes/match.hpp"

namespace stackrun::views {
namespace {

struct ViewEntry {
  std::string_view mode;
  std::unique_ptr<ModeView> (*make)(std::string_view look);
  std::string_view look;
};

constexpr auto view_table = std::to_array<ViewEntry>({
    {"marathon", make_boards_view, "glacier"},
    {"sprint", make_boards_view, "dusk"},
    {"ultra", make_boards_view, "foundry"},
    {"dig", make_boards_view, "cavern"},
    {"practice", make_boards_view, "meadow"},
    {"versus", make_boards_view, "glacier"},
    {"royale", make_royale_view, "foundry"},
    {"race", make_race_view, "meadow"},
    {"arena", make_arena_view, "dusk"},
    {"playground", make_arena_view, "meadow"},
    {"climb", make_climb_view, "foundry"},
});

/// After a stall, effects carry on from where they were instead of vanishing unseen.
constexpr float longest_frame_s = 0.1F;

}  // namespace

MatchView::MatchView(const modes::Setup& setup) {
  for (const ViewEntry& entry : view_table) {
    if (entry.mode == setup.mode->name) view_ = entry.make(entry.look);
  }
  if (!view_) throw std::invalid_argument("The mode \"" + std::string(setup.mode->name) + "\" has no view.");
}

MatchView::~MatchView() = default;

void MatchView::draw(Canvas& canvas, const session::Scene& scene, const ViewFrame& frame) {
  const float scale = fit_scale(frame.area.size());
  if (scene.setup == nullptr || scene.worlds.empty() || scene.setup->seats.empty() || scale <= 0) return;
  auto seat_count = std::ssize(scene.setup->seats);
  if (scene.setup->mode->clock == modes::Clock::player)
    seat_count = std::min(seat_count, std::ssize(scene.worlds));

  const auto saved = canvas.save();
  canvas.clip(frame.area);
  canvas.translate(frame.area.origin());
  canvas.scale(scale);
  origin_px_ = canvas.to_window({});
  pixels_per_unit_ = canvas.pixels_per_unit();
  const float elapsed_s = std::clamp(frame.elapsed_s, 0.0F, longest_frame_s);
  if (!frame.options.reduced_motion) time_s_ += elapsed_s;
  view_->draw(canvas, {.scene = scene,
                       .area = {{}, frame.area.size() / scale},
                       .seat_count = static_cast<int>(seat_count),
                       .followed = std::clamp<int>(frame.followed_seat, 0, seat_count - 1),
                       .elapsed_s = elapsed_s,
                       .time_s = static_cast<float>(time_s_),
                       .options = frame.options,
                       .rounds_won = frame.rounds_won});
}

std::optional<Point> MatchView::level_point(Vec2 window_px) const {
  return view_->level_point((window_px - origin_px_) / pixels_per_unit_);
}

std::optional<int> MatchView::seat_at(Vec2 window_px) const {
  return view_->seat_at((window_px - origin_px_) / pixels_per_unit_);
}

void rehearse_match(Canvas& canvas, const modes::Setup& setup, const ViewFrame& frame,
                    const std::vector<int>& own_seats) {
  const modes::Match match(setup, 0);
  session::Scene scene{.setup = &match.setup(), .own_seats = own_seats, .clock_ticks = -1};
  for (const modes::World& world : match.state().worlds) scene.worlds.push_back({&world, &world});
  const auto saved = canvas.save();
  canvas.cancel_orders();
  canvas.rehearse();
  MatchView(setup).draw(canvas, scene, frame);
}

}  // namespace stackrun::views
