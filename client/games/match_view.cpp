#include "client/games/match_view.hpp"

#include "client/games/game_traits.hpp"
#include "common/modes/catalog.hpp"
#include "common/modes/match.hpp"

namespace stackrun::games {
namespace {

struct ModeScenery {
  const modes::Mode* mode;
  std::string_view theme;
};
/// Optional: a mode with no row gets its game's scenery.
constexpr auto mode_sceneries = std::to_array<ModeScenery>({
    {&modes::sprint, "dusk"},
    {&modes::ultra, "foundry"},
    {&modes::dig, "cavern"},
    {&modes::practice, "meadow"},
    {&modes::royale, "foundry"},
    {&modes::arena, "dusk"},
});

std::string_view scenery_of(const modes::Mode& mode) {
  const auto row = std::ranges::find(mode_sceneries, &mode, &ModeScenery::mode);
  return row != mode_sceneries.end() ? row->theme : traits_of(mode).scenery;
}

/// After a stall, effects carry on from where they were instead of vanishing unseen.
constexpr float longest_frame_s = 0.1F;

}  // namespace

MatchView::MatchView(const modes::Setup& setup)
    : view_(traits_of(*setup.mode).make_view(*setup.mode, scenery_of(*setup.mode))) {}

void MatchView::draw(views::Canvas& canvas, const session::Scene& scene, const ViewFrame& frame) {
  // A tablet has no need of the enlargement that a phone gets.
  const float scale = frame.options.compact
                          ? std::min(1.0F, views::fit_scale(frame.area.size(), view_->compact_size()))
                          : views::fit_scale(frame.area.size());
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

std::optional<Point> MatchView::level_point(views::Vec2 window_px) const {
  return view_->level_point((window_px - origin_px_) / pixels_per_unit_);
}

std::optional<Point> MatchView::crate_near(views::Vec2 window_px) const {
  return view_->crate_near((window_px - origin_px_) / pixels_per_unit_);
}

std::optional<int> MatchView::seat_at(views::Vec2 window_px) const {
  return view_->seat_at((window_px - origin_px_) / pixels_per_unit_);
}

void preload_match_sprites(views::Canvas& canvas, const modes::Setup& setup, const ViewFrame& frame,
                           const std::vector<int>& own_seats) {
  const modes::Match match(setup, 0);
  session::Scene scene{.setup = &match.setup(), .own_seats = own_seats, .clock_ticks = -1};
  for (const modes::World& world : match.state().worlds) scene.worlds.push_back({&world, &world});
  const auto saved = canvas.save();
  canvas.clear_sprite_queue();
  canvas.begin_preload();
  MatchView(setup).draw(canvas, scene, frame);
}

}  // namespace stackrun::games
