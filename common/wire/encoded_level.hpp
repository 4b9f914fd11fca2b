// A level with its encoding, which is made once however often the level is sent or stored.
#pragma once

#include <memory>
#include <string>

#include "common/platformer/level.hpp"
#include "common/wire/frame.hpp"

namespace stackrun::wire {

struct EncodedLevel {
  std::shared_ptr<const platformer::Level> level;
  SharedBytes bytes;       ///< A serialised pb::Level.
  std::uint64_t hash = 0;  ///< Of `bytes`.
};

using EncodedLevelPtr = std::shared_ptr<const EncodedLevel>;

/// Null for no level.
EncodedLevelPtr encode_once(std::shared_ptr<const platformer::Level> level);

}  // namespace stackrun::wire
