// The kinds of platformer bot, and what they share.
#pragma once

#include <memory>
#include <vector>

#include "common/bots/bot.hpp"
#include "common/platformer/world.hpp"

namespace stackrun::bots {

/// The living player of another team who is closest to `player`, or `platformer::nobody`.
int nearest_rival(const platformer::World& world, int player);

std::unique_ptr<Bot> make_platformer_stand_in(int player, std::uint64_t seed);
std::unique_ptr<Bot> make_racer(int skill, std::uint64_t seed, RouteCache* routes);
std::unique_ptr<Bot> make_fighter(int player, int skill, std::uint64_t seed);

}  // namespace stackrun::bots
