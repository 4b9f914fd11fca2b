// stackrun-sim tune: improves the Tetris bot's weights by self-play.
//
// Each round perturbs every weight up or down at random, plays that bot against the opposite perturbation,
// and moves all weights a little towards whichever did better (simultaneous perturbation stochastic
// approximation).
#include <cmath>

#include <fmt/format.h>

#include "common/bots/tetris_bot.hpp"
#include "common/core/flatten.hpp"
#include "tools/sim/app/command.hpp"
#include "tools/sim/duel/duel_bot.hpp"
#include "tools/sim/duel/game.hpp"

namespace stackrun::sim {
namespace {

struct TuneOptions {
  int level = 4;
  int nodes = 0;
  int rounds = 1000;
  int pieces = 150;
  double rate = 0.5;
  double win_worth = 0.1;
  std::uint64_t seed = 1;
};

using Vector = std::vector<double>;

Numbers rounded(const Vector& weights) {
  Numbers numbers;
  for (const double weight : weights) numbers.push_back(std::llround(weight));
  return numbers;
}

Vector moved(Vector weights, const Vector& perturbation, double times) {
  for (std::size_t index = 0; index < weights.size(); ++index) weights[index] += perturbation[index] * times;
  return weights;
}

class Tuner {
 public:
  explicit Tuner(const TuneOptions& options)
      : options_(options), skill_(bots::tetris_skill(options.level)), random_{options.seed} {
    skill_.timing = duel_timing;
    if (options.nodes > 0) skill_.limits.nodes = options.nodes;
    for (const std::int64_t number : flatten(skill_.weights)) {
      weights_.push_back(static_cast<double>(number));
      perturbation_sizes_.push_back(6 + 0.3 * std::abs(weights_.back()));
    }
  }

  /// `rate` is how far a lead of one attack per piece moves the weights, in perturbations. Gives the pair's
  /// mean attack per piece when alone.
  double play_round(double rate) {
    Vector perturbation = perturbation_sizes_;
    for (double& part : perturbation) part *= random_.percent(50) ? 1 : -1;
    const std::array pair = {moved(weights_, perturbation, 1), moved(weights_, perturbation, -1)};
    const std::uint64_t seed = random_.next();
    const double first_alone = attack_per_piece(play(std::span(pair).first(1), seed)[0]);
    const double second_alone = attack_per_piece(play(std::span(pair).last(1), seed)[0]);
    const std::vector<BotResult> duel = play(pair, random_.next());
    const double lead = first_alone - second_alone + attack_per_piece(duel[0]) - attack_per_piece(duel[1]) +
                        options_.win_worth * (int{duel[0].won} - int{duel[1].won});
    // One early loss is mostly noise, so the step is clamped.
    constexpr double max_lead = 0.3;
    weights_ = moved(weights_, perturbation, rate * std::clamp(lead, -max_lead, max_lead));
    return (first_alone + second_alone) / 2;
  }

  /// As the lines of common/bots/tetris_weights.cpp.
  void print() const {
    const std::vector<std::string> names = flattened_names(skill_.weights);
    const Numbers numbers = rounded(weights_);
    for (std::size_t index = 0; index < names.size(); ++index)
      fmt::print("  weights.{} = {};\n", names[index], numbers[index]);
  }

 private:
  std::vector<BotResult> play(std::span<const Vector> players, std::uint64_t seed) const {
    std::vector<NamedBot> named_bots;
    for (const Vector& weights : players) {
      bots::TetrisSkill skill = skill_;
      if (!unflatten(skill.weights, rounded(weights)))
        throw std::runtime_error("a weight has grown too large");
      named_bots.push_back({"", std::make_unique<bots::TetrisBot>(skill, seed)});
    }
    return play_game(named_bots, {.seed = seed, .pieces = options_.pieces}).bots;
  }

  double attack_per_piece(const BotResult& game) const {
    return static_cast<double>(game.stats.attack) / options_.pieces;
  }

  TuneOptions options_;
  bots::TetrisSkill skill_;
  Random random_;
  Vector weights_;
  Vector perturbation_sizes_;
};

int run_tune(const TuneOptions& options) {
  constexpr int rounds_per_report = 100;
  Tuner tuner(options);
  double attack = 0;
  for (int round = 1; round <= options.rounds; ++round) {
    attack += tuner.play_round(options.rate * (options.rounds - round + 1) / options.rounds);
    if (round % rounds_per_report != 0) continue;
    fmt::print(stderr, "round {} of {}: {:.3f} attack a piece\n", round, options.rounds,
               std::exchange(attack, 0) / rounds_per_report);
  }
  tuner.print();
  return 0;
}

Action configure_tune(CLI::App& app) {
  const auto options = std::make_shared<TuneOptions>();
  app.option_defaults()->always_capture_default();
  app.add_option("--level", options->level, "The level whose search and weights to start from")
      ->check(CLI::Range(0, bots::max_skill));
  app.add_option("--nodes", options->nodes, "Nodes a move; 0 for the level's own")
      ->check(CLI::Range(0, 10'000'000));
  app.add_option("--rounds", options->rounds, "Each is two games alone and one duel")
      ->check(CLI::Range(1, 10'000'000));
  app.add_option("--pieces", options->pieces, "The length of a game")->check(CLI::Range(10, 100'000));
  app.add_option("--rate", options->rate, "The first step's size; it falls to nothing")
      ->check(CLI::Range(0.0, 10.0));
  app.add_option("--win-worth", options->win_worth, "What winning a duel counts as, in attack a piece")
      ->check(CLI::Range(0.0, 1.0));
  app.add_option("--seed", options->seed);
  return [options] { return run_tune(*options); };
}

const Command tune_command("tune", "Improve the Tetris bot's weights by self-play", configure_tune);

}  // namespace
}  // namespace stackrun::sim
