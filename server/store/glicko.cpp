#include "server/store/glicko.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace stackrun::store {
namespace {

/// Rating points in one unit of the scale that the formulas use.
constexpr double scale = 400 / std::numbers::ln10;

double square(double value) { return value * value; }

/// Finds the root of the paper's f(x) by the Illinois method. `spread` is its phi² + v.
double next_volatility(double volatility, double spread, double improvement, double tau) {
  constexpr double tolerance = 1e-6;
  constexpr int max_rounds = 100;
  const double start = std::log(square(volatility));
  const double excess = square(improvement) - spread;
  const auto f = [&](double x) {
    const double variance = std::exp(x);
    return variance * (excess - variance) / (2 * square(spread + variance)) - (x - start) / square(tau);
  };

  double kept = start;
  double latest = excess > 0 ? std::log(excess) : start - tau;
  while (excess <= 0 && f(latest) < 0) latest -= tau;
  double f_kept = f(kept);
  double f_latest = f(latest);
  for (int round = 0; round < max_rounds && std::abs(latest - kept) > tolerance; ++round) {
    const double next = kept + (kept - latest) * f_kept / (f_latest - f_kept);
    const double f_next = f(next);
    if (f_next * f_latest <= 0) {
      kept = latest;
      f_kept = f_latest;
    } else {
      f_kept /= 2;
    }
    latest = next;
    f_latest = f_next;
  }
  return std::exp(kept / 2);
}

}  // namespace

Skill after_games(const Skill& skill, std::span<const Outcome> outcomes, double tau) {
  // Keeps a certain result from dividing by zero, and an upset from running away with the volatility.
  constexpr double least_chance = 1e-6;
  double information = 0;
  double surprise = 0;
  for (const Outcome& outcome : outcomes) {
    const double weight = 1 / std::sqrt(1 + 3 * square(outcome.rival.deviation / scale / std::numbers::pi));
    const double lead = weight * (skill.rating - outcome.rival.rating) / scale;
    const double expected = std::clamp(1 / (1 + std::exp(-lead)), least_chance, 1 - least_chance);
    information += square(weight) * expected * (1 - expected);
    surprise += weight * (outcome.score - expected);
  }
  const double variance = square(skill.deviation / scale);
  const double volatility =
      next_volatility(skill.volatility, variance + 1 / information, surprise / information, tau);
  const double next_variance = 1 / (1 / (variance + square(volatility)) + information);
  return {.rating = skill.rating + scale * next_variance * surprise,
          .deviation = std::min(scale * std::sqrt(next_variance), max_deviation),
          .volatility = volatility};
}

Skill after_idling(const Skill& skill, double periods) {
  const double variance = square(skill.deviation) + std::max(periods, 0.0) * square(scale * skill.volatility);
  return {.rating = skill.rating,
          .deviation = std::min(std::sqrt(variance), max_deviation),
          .volatility = skill.volatility};
}

}  // namespace stackrun::store
