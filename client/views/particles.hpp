// Sparks, dust and shock waves.
#pragma once

#include <vector>

#include "client/views/theme.hpp"

namespace stackrun::views {

enum class ParticleKind { chip, puff, spark, wave };

/// In the units of whatever they are drawn on.
struct Burst {
  ParticleKind kind = ParticleKind::spark;
  Color color = white;
  int count = 1;
  float size = 1;
  float speed = 0;  ///< The most, in any direction.
  float life_s = 0.5F;
  Vec2 drift;  ///< Added to every speed.
  float gravity = 0;
};

class Particles {
 public:
  /// Each particle starts somewhere in `from`. Past a fixed number, new ones are dropped.
  void emit(const Rect& from, const Burst& burst);
  void emit(Vec2 from, const Burst& burst) { emit(Rect{from, {}}, burst); }
  void advance(float elapsed_s);
  void draw(Canvas& canvas) const;

 private:
  struct Particle {
    Burst burst;
    Vec2 at;
    Vec2 velocity;
    float age_s = 0;
  };
  float random_share();

  std::vector<Particle> particles_;
  int random_index_ = 0;
};

}  // namespace stackrun::views
