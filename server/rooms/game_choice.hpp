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

  /// A setup with no seats yet. The rounds of a cup take the levels in turn, from the chosen one.
  modes::Setup setup_for(int round) const;
  /// Throws Refusal for an unknown name.
  std::shared_ptr<const platformer::Level> level_named(const std::string& name) const;
  void describe(pb::RoomState& state) const;

 private:
  Levels levels() const;

  const Services* services_;
  const modes::Mode* mode_ = nullptr;
  modes::Rules rules_;
};

}  // namespace stackrun::rooms
