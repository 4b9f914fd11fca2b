#include "client/views/particles.hpp"

#include "client/views/animation.hpp"

namespace stackrun::views {
namespace {

constexpr std::size_t max_particles = 400;
constexpr float drag_per_s = 3.5F;

}  // namespace

float Particles::random_share() { return noise(random_index_ = (random_index_ + 1) % 1'000'000, 0); }

void Particles::emit(const Rect& from, const Burst& burst) {
  for (int i = 0; i < burst.count && particles_.size() < max_particles; ++i) {
    Particle particle{burst, from.at(random_share(), random_share())};
    particle.velocity =
        burst.drift + heading(random_share() * tau) * (burst.speed * mix(0.3F, 1, random_share()));
    if (burst.kind != ParticleKind::wave) {
      particle.burst.size *= mix(0.6F, 1, random_share());
      particle.burst.life_s *= mix(0.6F, 1, random_share());
    }
    particles_.push_back(particle);
  }
}

void Particles::advance(float elapsed_s) {
  const float kept = 1 - smoothing_share(drag_per_s, elapsed_s);
  for (Particle& particle : particles_) {
    particle.age_s += elapsed_s;
    particle.velocity = particle.velocity * kept + Vec2{0, particle.burst.gravity * elapsed_s};
    particle.at += particle.velocity * elapsed_s;
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.age_s >= particle.burst.life_s; });
}

void Particles::draw(Canvas& canvas) const {
  for (const auto& [burst, at, velocity, age_s] : particles_) {
    const float left = 1 - age_s / burst.life_s;
    switch (burst.kind) {
      case ParticleKind::chip:
        canvas.fill(Rect{at, {}}.grown(burst.size * (0.2F + 0.3F * left)),
                    burst.color.alpha(saturate(3 * left)));
        break;
      case ParticleKind::puff:
        canvas.circle(at, burst.size * std::sqrt(left), burst.color.alpha(saturate(2 * left)));
        break;
      case ParticleKind::spark:
        canvas.glow(at, 2.5F * burst.size, burst.color.alpha(0.5F * left));
        canvas.circle(at, 0.5F * burst.size * left, burst.color.lighter(0.6F));
        break;
      case ParticleKind::wave:
        canvas.ring(at, burst.size * ease_out(1 - left), 0.07F * burst.size * left, burst.color.alpha(left));
        break;
    }
  }
}

}  // namespace stackrun::views
