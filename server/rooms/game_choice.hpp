// The mode, rules and level that a room plays.
#pragma once

#include "proto/wire.pb.h"
#include "server/rooms/services.hpp"

namespace stackrun::rooms {

class GameChoice {
 public:
  /// Throws Refusal for an unknown mode or level, or a rule out of range.
  GameChoice(const pb::Configure& wanted, const Services& services);
  /// With the default rules.
  GameChoice(std::string_view mode, const Services& services);

  const modes::Mode& mode() const { return *mode_; }
  int teams() const { return mode_->team_count(rules_); }

  /// The rounds of a cup take the levels in turn, from the chosen one. Null if the mode needs none.
  wire::EncodedLevelPtr level_for(int round) const;
  /// With no seats yet.
  modes::Setup setup_for(int round, const wire::EncodedLevelPtr& level) const;
  /// Throws Refusal for an unknown name.
  wire::EncodedLevelPtr level_named(const std::string& name) const;
  pb::LevelList list_levels(std::size_t first) const;
  void describe(pb::RoomState& state) const;

 private:
  const Services* services_;
  const modes::Mode* mode_ = nullptr;
  modes::Rules rules_;
};

}  // namespace stackrun::rooms
