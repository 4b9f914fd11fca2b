// Short matches of every mode between real clients and a real server, recorded as seeds.
#pragma once

#include "common/session/session.hpp"
#include "tests/fuzz/targets/script.hpp"

namespace stackrun::fuzz {

/// A server with this seed that is dialled by `traffic_clients` at once gives out the recorded room codes.
inline constexpr std::uint64_t traffic_server_seed = 1;
inline constexpr int traffic_clients = 2;

struct Traffic {
  Script to_server;  ///< A step's action is the client who sent it.
  Script to_client;  ///< All that the first client received. A step's action is for `press`.
  std::string replay;
};

const std::vector<Traffic>& recorded_traffic();

/// One seed from each recording.
std::vector<std::string> seeds_from(Script Traffic::*script);

/// 0 does nothing, and any other action presses or releases one key.
void press(session::Session& session, std::uint8_t action);

}  // namespace stackrun::fuzz
