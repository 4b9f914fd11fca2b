#include "common/bots/bot_match.hpp"

#include "common/core/random.hpp"

namespace stackrun::bots {

void ask_bots(std::span<const std::unique_ptr<Bot>> players, const modes::Match& match, SeatInputs& inputs) {
  std::vector<Input> pressed;
  for (int seat = 0; seat < std::ssize(players); ++seat) {
    const int world = match.setup().mode->world_of(seat);
    if (!players[seat] || !match.in_play(world)) continue;
    pressed.clear();
    players[seat]->act(match.world(world), pressed);
    for (const Input& input : pressed) inputs.push_back({seat, input});
  }
}

BotMatch::BotMatch(const modes::Setup& setup, const std::vector<int>& skills, std::uint64_t seed)
    : match(setup, seed), players(setup.seats.size()) {
  if (skills.empty()) return;
  Random seeds{seed};
  for (int seat = 0; seat < std::ssize(players); ++seat) {
    players[seat] = make_bot(match.setup(), seat, skills[seat % skills.size()], seeds.next());
  }
}

void BotMatch::play(int ticks) {
  for (; ticks > 0 && !match.finished(); --ticks) {
    inputs.clear();
    ask_bots(players, match, inputs);
    match.play_tick(inputs);
  }
}

}  // namespace stackrun::bots
