// Plays every mode with bots and compares the states with pinned hashes. It needs only the game logic and no
// test library, so that cross.sh can build it for other processors and systems.
#include <iostream>
#include <map>

#include "common/bots/bot_match.hpp"
#include "common/modes/catalog.hpp"
#include "tests/support/platformer/drawn_level.hpp"

namespace stackrun {
namespace {

constexpr int match_ticks = 40 * ticks_per_second;
constexpr int seats = 4;

constexpr std::string_view advice =
    "The rules or a bot have changed. If only a bot has, pin the hashes above. If released rules have, add "
    "a\n"
    "version to that game's versions.hpp first, so that stored replays still play.\n";

const std::map<std::string_view, std::uint64_t> pinned = {
    {"marathon", 0x916483c7270ad537},   {"sprint", 0xb8eb941d5ce75608},   {"ultra", 0x7118b31e4f72537},
    {"dig", 0x73bf4e9f462fa6a0},        {"practice", 0x580bbf459e1835c7}, {"versus", 0xa0ef9b994fd8d92c},
    {"royale", 0xd2ddfcb2623cfac},      {"race", 0xe0257448a395d2dc},     {"arena", 0xcf948ce4091a00a3},
    {"playground", 0x9080aee71a24b029}, {"climb", 0x3ae95a948cb8c79e},
};

platformer::Level every_part() {
  return platformer::draw_level({"##############################",  //
                                 "#............................#",  //
                                 "#...o.............o..........#",  //
                                 "#............................#",  //
                                 "#..........$.......C.......F.#",  //
                                 "#.........---....%%%%....#####",  //
                                 "#............................#",  //
                                 "#............................#",  //
                                 "#.S.S.C.S.S...K...w..........#",  //
                                 "#######~~~~###*#######^^##*###",  //
                                 "##############################"},
                                {platformer::platform({24, 48, 24, 8}, {24, -16}, 30)});
}

std::uint64_t play(const modes::Mode& mode) {
  modes::Setup setup{.mode = &mode, .rules = {.messiness_percent = 30}};
  if (mode.needs_level()) setup.level = std::make_shared<platformer::Level>(every_part());
  for (int seat = 0; seat < seats; ++seat) setup.add_seat();
  bots::BotMatch game(setup, {});
  const modes::MatchState& state = game.match.state();
  for (int seat = 0; seat < seats; ++seat) game.players[seat] = bots::make_bot(state.setup, seat, seat, seat);

  Numbers hashes;
  while (state.now.count < match_ticks && !state.finished) {
    game.play(1);
    for (const modes::World& world : state.worlds) hashes.push_back(static_cast<std::int64_t>(world.hash()));
  }
  return hash_numbers(hashes);
}

}  // namespace
}  // namespace stackrun

int main() {
  using namespace stackrun;
  int passed = 0;
  int failed = 0;
  for (const modes::Mode* mode : modes::all_modes()) {
    const std::uint64_t hash = play(*mode);
    const bool same = pinned.contains(mode->name) && pinned.at(mode->name) == hash;
    ++(same ? passed : failed);
    if (!same) std::cout << "{\"" << mode->name << "\", 0x" << std::hex << hash << std::dec << "},\n";
  }
  if (failed > 0) std::cout << advice;
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed == 0 ? 0 : 1;
}
