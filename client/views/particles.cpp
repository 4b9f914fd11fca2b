#include "client/views/particles.hpp"

#include "client/views/motion.hpp"

namespace stackrun::views {
namespace {

constexpr std::size_t max_particles = 400;
constexpr float drag_per_s = 3.5F;

}  // namespace

float Particles::chance() { return noise(draws_ = (draws_ + 1) % 1'000'000, 0); }

void Particles::emit(const Rect& from, const Burst& burst) {
  for (int i = 0; i < burst.count && particles_.size() < max_particles; ++i) {
    Particle particle{burst, from.at(chance(), chance())};
    particle.velocity = burst.drift + heading(chance() * tau) * (burst.speed * mix(0.3F, 1, chance()));
    if (burst.grain != Grain::wave) {
      particle.look.size *= mix(0.6F, 1, chance());
      particle.look.life_s *= mix(0.6F, 1, chance());
    }
    particles_.push_back(particle);
  }
}

void Particles::advance(float elapsed_s) {
  const float kept = 1 - chase(drag_per_s, elapsed_s);
  for (Particle& particle : particles_) {
    particle.age_s += elapsed_s;
    particle.velocity = particle.velocity * kept + Vec2{0, particle.look.gravity * elapsed_s};
    particle.at += particle.velocity * elapsed_s;
  }
  std::erase_if(particles_, [](const Particle& particle) { return particle.age_s >= particle.look.life_s; });
}

void Particles::draw(Canvas& canvas) const {
  for (const auto& [look, at, velocity, age_s] : particles_) {
    const float left = 1 - age_s / look.life_s;
    switch (look.grain) {
      case Grain::chip:
        canvas.fill(Rect{at, {}}.grown(look.size * (0.2F + 0.3F * left)),
                    look.color.alpha(saturate(3 * left)));
        break;
      case Grain::puff:
        canvas.circle(at, look.size * std::sqrt(left), look.color.alpha(saturate(2 * left)));
        break;
      case Grain::spark:
        canvas.glow(at, 2.5F * look.size, look.color.alpha(0.5F * left));
        canvas.circle(at, 0.5F * look.size * left, look.color.lighter(0.6F));
        break;
      case Grain::wave:
        canvas.ring(at, look.size * ease_out(1 - left), 0.07F * look.size * left, look.color.alpha(left));
        break;
    }
  }
}

}  // namespace stackrun::views
