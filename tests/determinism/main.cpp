// Plays every mode with bots and compares the states with pinned hashes. It needs only the game logic and no
// test library, so that cross.sh can build it for other processors and systems.
//
// A hash that changes means that the rules or a bot have changed. If the rules have, raise
// modes::rules_version. Then pin the hashes that this prints.
#include <iostream>
#include <map>

#include "common/bots/bot.hpp"
#include "common/modes/catalog.hpp"
#include "common/modes/match.hpp"
#include "tests/unit/platformer/drawn_level.hpp"

namespace stackrun {
namespace {

constexpr int match_ticks = 40 * ticks_per_second;

const std::map<std::string_view, std::uint64_t> pinned = {
    {"marathon", 0x170e423ce2f16f30},   {"sprint", 0x44ffd893cf2c0cdc},   {"ultra", 0x45afa5e26d88a455},
    {"dig", 0x91808a652f054c9f},        {"practice", 0x43ff56ee44529ef0}, {"versus", 0x811ec4d97132671a},
    {"royale", 0x5e930263ac83c095},     {"race", 0x42c901953dc1b174},     {"arena", 0x76a65a1b6554243d},
    {"playground", 0x78b8204bc14da4d0}, {"climb", 0x1aab5901930593ce},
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
  for (int seat = 0; seat < 4; ++seat) setup.seats.push_back({.team = seat});
  modes::Match match(setup, 1);
  std::vector<std::unique_ptr<bots::Bot>> players;
  players.reserve(setup.seats.size());
  for (int seat = 0; seat < std::ssize(setup.seats); ++seat)
    players.push_back(bots::make_bot(match.setup(), seat, seat, seat));

  Numbers hashes;
  while (match.table().now.count < match_ticks && !match.finished()) {
    std::vector<modes::Match::SeatInput> inputs;
    for (int seat = 0; seat < std::ssize(players); ++seat) {
      std::vector<Input> chosen;
      if (match.in_play(mode.world_of(seat))) players[seat]->act(match.world(mode.world_of(seat)), chosen);
      for (const Input& input : chosen) inputs.push_back({seat, input});
    }
    match.play_tick(inputs);
    for (const modes::World& world : match.table().worlds)
      hashes.push_back(static_cast<std::int64_t>(world.hash()));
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
  std::cout << passed << " passed, " << failed << " failed\n";
  return failed == 0 ? 0 : 1;
}
