// The game's values to protobuf and back. Decoding checks everything, and throws ProtocolError.
#pragma once

#include <span>

#include "common/modes/referee.hpp"
#include "proto/match.pb.h"

namespace stackrun::wire {

pb::Point encode(Point point);

pb::Input encode(const Input& input);
/// The player is left at 0: it follows from the seat, never from the message.
Input decode(const pb::Input& message);

pb::Event encode(const Event& event);
Event decode(const pb::Event& message);

pb::Seat encode(const modes::Seat& seat);
/// Cleans the name and clamps the handling.
modes::Seat decode(const pb::Seat& message);
/// A seat in a match, whose team is settled.
modes::Seat decode_seated(const pb::Seat& message);

pb::Rules encode(const modes::Rules& rules);
modes::Rules decode(const pb::Rules& message);

pb::Level encode(const platformer::Level& level);
platformer::Level decode(const pb::Level& message);

/// Without its level, which is encoded once and added apart.
pb::Setup encode(const modes::Setup& setup);
/// With `known_level`, the message's own is not read.
modes::Setup decode(const pb::Setup& message, std::shared_ptr<const platformer::Level> known_level = nullptr);

const modes::Mode& decode_mode(const std::string& name);

pb::Keyframe keyframe_of(const modes::World& world, int index);
void load_keyframe(modes::World& world, const pb::Keyframe& message);

pb::Standings standings_of(const modes::MatchState& state);
pb::Results results_of(const modes::MatchState& state);
/// Without the level, and the parts that depend on the room or the receiver.
pb::Snapshot snapshot_of(const modes::MatchState& state);

}  // namespace stackrun::wire
