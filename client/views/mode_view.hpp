// The interface of the views that draw matches.
#pragma once

#include <memory>
#include <optional>

#include "client/views/theme.hpp"
#include "common/session/scene.hpp"

namespace stackrun::views {

/// One frame to draw. Its scene has at least one seat, and a world for each.
struct SceneFrame {
  const session::Scene& scene;
  Rect area;  ///< At the origin, and on each side at least `design_size`, or else `compact_size`.
  int seat_count = 0;
  int followed = 0;  ///< A seat that the scene has.
  float elapsed_s = 0;
  float time_s = 0;  ///< For ambient motion. It stands still when motion is reduced.
  ViewOptions options;
  std::span<const int> rounds_won;

  const modes::Setup& setup() const { return *scene.setup; }
  const modes::Seat& seat(int index) const { return setup().seats[index]; }
  const session::ShownWorld& shown(int seat) const { return scene.worlds[setup().mode->world_of(seat)]; }
  bool has_seat(int seat) const { return seat >= 0 && seat < seat_count; }
  bool present(int seat) const { return seat >= std::ssize(scene.present) || scene.present[seat]; }
  bool is_own(int seat) const { return std::ranges::count(scene.own_seats, seat) > 0; }
  int place(int seat) const { return seat < std::ssize(scene.standings) ? scene.standings[seat].place : 0; }
  Color color(int seat) const { return team_color(this->seat(seat).team); }
};

/// Points are in the units of the last frame.
class ModeView {
 public:
  virtual ~ModeView() = default;
  virtual void draw(Canvas& canvas, const SceneFrame& frame) = 0;
  /// The least area that it needs with `ViewOptions::compact`.
  virtual Vec2 compact_size() const = 0;
  virtual std::optional<Point> level_point(Vec2 /*at*/) const { return std::nullopt; }
  /// The middle of the nearest crate that a finger there could mean, in level pixels.
  virtual std::optional<Point> crate_near(Vec2 /*at*/) const { return std::nullopt; }
  virtual std::optional<int> seat_at(Vec2 /*at*/) const { return std::nullopt; }
};

}  // namespace stackrun::views
