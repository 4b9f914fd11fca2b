#include "client/views/platformer/runner_particles.hpp"

#include "common/platformer/events.hpp"

namespace stackrun::views {

void emit_runner_particles(Particles& particles, const Cue& cue, Color own, const LevelTheme& theme) {
  using platformer::CueKind;
  const Vec2 at{cue.args[0], cue.args[1]};
  const Vec2 direction{std::clamp(cue.args[2], -1, 1), std::clamp(cue.args[3], -1, 1)};
  const Color dust = theme.cap.lighter(0.75F).alpha(0.75F);
  const auto flash = [&](Vec2 where, Color color, float radius, int sparks) {
    particles.emit(where, {ParticleKind::wave, color, 1, radius, 0, 0.35F});
    particles.emit(where, {ParticleKind::spark, color, sparks, 1.4F, 6 * radius, 0.55F});
  };
  switch (static_cast<CueKind>(cue.kind)) {
    case CueKind::jump: return particles.emit(at, {ParticleKind::puff, dust, 5, 1.6F, 26, 0.35F, {0, -6}});
    case CueKind::wall_jump:
      return particles.emit(at - Vec2{3 * direction.x, 3},
                            {ParticleKind::puff, dust, 5, 1.6F, 24, 0.35F, {14 * direction.x, 0}});
    case CueKind::land:
      for (const int side : {-1, 1})
        particles.emit(
            at, {ParticleKind::puff, dust, std::min(cue.args[2] / 45, 5), 1.7F, 14, 0.35F, {30 * side, -8}});
      return;
    case CueKind::dash:
      particles.emit(at - Vec2{0, 5}, {ParticleKind::wave, white, 1, 11, 0, 0.25F});
      return particles.emit(Rect{at - Vec2{3, 10}, {6, 9}},
                            {ParticleKind::spark, palette::accent, 9, 1.1F, 25, 0.55F, direction * 70});
    case CueKind::spring: return flash(at, palette::gold, 9, 5);
    case CueKind::stomp: return flash(at, white, 12, 8);
    case CueKind::death:
      particles.emit(at, {ParticleKind::puff, own, 14, 2.8F, 120, 0.65F});
      return flash(at, own, 24, 10);
    case CueKind::respawn: return flash(at - Vec2{0, 5}, own, 13, 6);
    case CueKind::coin: return flash(at, palette::gold, 8, 7);
    case CueKind::checkpoint: return flash(at - Vec2{0, 6}, palette::good, 20, 14);
    case CueKind::finish:
      for (int team = 0; team < 6; ++team)
        particles.emit(at, {ParticleKind::chip, team_color(team), 12, 2.2F, 150, 2, {0, -130}, 130});
      return flash(at, palette::gold, 34, 16);
    case CueKind::crumble:
      return particles.emit(
          Rect{at, {}}.grown(3),
          {ParticleKind::chip, rgb(0xD8B07A), cue.args[2] == 0 ? 2 : 7, 2.4F, 18, 0.6F, {}, 380});
    case CueKind::prop_impact:
      return particles.emit(at, {ParticleKind::puff, dust, std::min(cue.args[3] / 70, 4), 1.4F, 40, 0.3F});
    case CueKind::grab: return flash(at, own, 12, 0);
    case CueKind::toss: return;
  }
}

}  // namespace stackrun::views
