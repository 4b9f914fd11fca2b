// stackrun-sim duel: plays Tetris bots against each other, or one alone.
#include <fstream>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "common/core/random.hpp"
#include "tools/sim/app/command.hpp"
#include "tools/sim/duel/duel_bot.hpp"
#include "tools/sim/duel/game.hpp"

namespace stackrun::sim {
namespace {

struct DuelOptions {
  std::vector<std::string> bots;
  int games = 1;
  int think_ms = 50;
  int reply_timeout_ms = 5000;
  std::uint64_t seed = 1;
  int pieces = 1000;
  std::string attack = "guideline";
  std::string record;
  bool json = false;
};

struct Total {
  int wins = 0;
  std::int64_t pieces = 0;
  std::int64_t attack = 0;
  double think_ms = 0;

  void add(const BotResult& game) {
    wins += game.won ? 1 : 0;
    pieces += game.stats.pieces;
    attack += game.stats.attack;
    think_ms += game.thinking.count();
  }
  double per_piece(double amount) const { return pieces > 0 ? amount / static_cast<double>(pieces) : 0; }
};

/// A name that a replay accepts, whatever the command looks like.
std::string seat_name(const std::string& bot, int seat) {
  return bot.starts_with("builtin") && bot.size() < 10 ? bot : fmt::format("bot {}", seat + 1);
}

GameResult play(const DuelOptions& options, Random& seeds) {
  const DuelBotOptions timing = {std::chrono::milliseconds(options.think_ms),
                                 std::chrono::milliseconds(options.reply_timeout_ms)};
  std::vector<NamedBot> named_bots;
  named_bots.reserve(options.bots.size());
  for (const std::string& bot : options.bots) {
    named_bots.push_back(
        {seat_name(bot, static_cast<int>(named_bots.size())), make_duel_bot(bot, timing, seeds.next())});
  }
  return play_game(named_bots, {.seed = seeds.next(),
                                .pieces = options.pieces,
                                .rules = {.attack = options.attack == "multiplier" ? 1 : 0},
                                .record = !options.record.empty()});
}

void print_duel(const DuelOptions& options, const std::vector<Total>& totals,
                const nlohmann::json& forfeits) {
  nlohmann::json report = {{"bots", options.bots}, {"games", options.games}, {"forfeits", forfeits}};
  for (std::size_t bot = 0; bot < totals.size(); ++bot) {
    const Total& total = totals[bot];
    const double attack = total.per_piece(static_cast<double>(total.attack));
    report["wins"].push_back(total.wins);
    report["pieces"].push_back(total.pieces);
    report["attack_per_piece"].push_back(attack);
    report["think_ms_per_piece"].push_back(total.per_piece(total.think_ms));
    if (options.json) continue;
    fmt::print("{}: won {} of {}, {} pieces, {:.3f} attack and {:.2f} ms a piece\n", options.bots[bot],
               total.wins, options.games, total.pieces, attack, total.per_piece(total.think_ms));
  }
  if (options.json) fmt::print("{}\n", report.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

int run_duel(const DuelOptions& options) {
  if (options.bots.size() > 2) throw std::invalid_argument("a duel takes one or two --bot options");
  std::ofstream replays;
  if (!options.record.empty()) replays.open(options.record, std::ios::binary);
  const auto check_replays = [&] {
    if (!options.record.empty() && !replays.flush())
      throw std::runtime_error("cannot write " + options.record);
  };
  check_replays();
  Random seeds{options.seed};
  std::vector<Total> totals(options.bots.size());
  nlohmann::json forfeits = nlohmann::json::array();
  for (int game = 1; game <= options.games; ++game) {
    const GameResult result = play(options, seeds);
    std::string progress = fmt::format("game {} of {}:", game, options.games);
    for (std::size_t bot = 0; bot < totals.size(); ++bot) {
      const BotResult& played = result.bots[bot];
      totals[bot].add(played);
      progress += fmt::format(" bot {} {}{} pieces, {} attack;", bot + 1, played.won ? "won, " : "",
                              played.stats.pieces, played.stats.attack);
      if (played.forfeit.empty()) continue;
      progress += fmt::format(" it forfeited because it {};", played.forfeit);
      forfeits.push_back({{"game", game}, {"bot", bot}, {"reason", played.forfeit}});
    }
    progress.back() = '\n';
    fmt::print(stderr, "{}", progress);
    replays << result.replay;
    check_replays();
  }
  print_duel(options, totals, forfeits);
  return 0;
}

Action configure_duel(CLI::App& app) {
  const auto options = std::make_shared<DuelOptions>();
  app.option_defaults()->always_capture_default();
  app.add_option("--bot", options->bots,
                 "builtin, builtin:LEVEL or a Tetris Bot Protocol command; once or twice")
      ->required()
      ->default_str("");
  app.add_option("--games", options->games)->check(CLI::Range(1, 1'000'000));
  app.add_option("--think", options->think_ms, "Milliseconds a move; levels have their own budgets")
      ->check(CLI::Range(0, 60'000));
  app.add_option("--patience", options->reply_timeout_ms, "Milliseconds of silence that forfeit a game")
      ->check(CLI::Range(1, 600'000));
  app.add_option("--seed", options->seed);
  app.add_option("--pieces", options->pieces, "A game stops, drawn, when a bot has placed this many")
      ->check(CLI::Range(1, 1'000'000));
  app.add_option("--attack", options->attack, "The rule set")
      ->check(CLI::IsMember({"guideline", "multiplier"}));
  app.add_option("--record", options->record, "Write the games to this replay file");
  app.add_flag("--json", options->json, "Print the result as JSON");
  return [options] { return run_duel(*options); };
}

const Command duel_command("duel", "Play Tetris bots against each other, or one alone", configure_duel);

}  // namespace
}  // namespace stackrun::sim
