// The second part of a seed of the soak test: a few people's evening on a server with real storage.
#pragma once

#include <string>

#include "tools/sim/soak/tally.hpp"

namespace stackrun::sim {

/// Gives what the ledger found wrong, or nothing. Everything follows from the seed.
std::string play_evening(std::uint64_t seed, Tally& tally);

}  // namespace stackrun::sim
