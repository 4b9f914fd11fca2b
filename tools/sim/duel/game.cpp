#include "tools/sim/duel/game.hpp"

#include "common/modes/catalog.hpp"
#include "common/modes/match.hpp"
#include "common/modes/tetris_referee.hpp"
#include "common/wire/match_log.hpp"
#include "tools/sim/duel/duel_bot.hpp"

namespace stackrun::sim {
namespace {

/// Versus without gravity or overtime, of which outside bots cannot be told.
const modes::Mode& duel_mode() {
  static const modes::Mode mode = [] {
    modes::Mode no_gravity = modes::versus;
    no_gravity.make_world = [](const modes::Setup& setup, int seat, Tick start) {
      return modes::make_tetris_world(setup, seat, start, {.fixed_gravity = 0});
    };
    return no_gravity;
  }();
  return mode;
}

void run_bot(bots::Bot& bot, int seat, modes::Match& match, BotResult& result) {
  if (!match.in_play(seat)) return;
  std::vector<Input> inputs;
  const auto start = std::chrono::steady_clock::now();
  try {
    bot.act(match.world(seat), inputs);
  } catch (const Forfeit& forfeit) {
    result.forfeit = forfeit.what();
    match.leave(seat);
  }
  result.thinking += std::chrono::steady_clock::now() - start;
  for (const Input& input : inputs) match.apply(seat, input);
}

}  // namespace

GameResult play_game(const std::vector<NamedBot>& named_bots, const GameOptions& options) {
  const int seats = static_cast<int>(named_bots.size());
  modes::Setup setup = {.mode = &duel_mode(), .rules = options.rules};
  for (const NamedBot& player : named_bots) setup.add_seat({.name = player.name, .bot = true});
  modes::Match match(setup, options.seed);
  std::optional<wire::MatchLog> log;
  if (options.record) log.emplace(match, nullptr);

  GameResult result = {.bots = std::vector<BotResult>(seats)};
  for (int placed = 0; !match.finished() && placed < options.pieces;) {
    for (int seat = 0; seat < seats; ++seat) {
      run_bot(*named_bots[seat].bot, seat, match, result.bots[seat]);
      placed = std::max(placed, modes::tetris_world(match.state(), seat).stats.pieces);
    }
    match.play_tick();
    if (log && match.state().now.count % ticks_per_second == 0) log->take_update();
  }
  for (int seat = 0; seat < seats; ++seat) {
    result.bots[seat].stats = modes::tetris_world(match.state(), seat).stats;
    result.bots[seat].won = match.in_play(seat) && (seats == 1 || match.finished());
  }
  if (log) log->finish().append_to(result.replay);
  return result;
}

}  // namespace stackrun::sim
