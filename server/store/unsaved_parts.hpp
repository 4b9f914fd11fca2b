// The parts of running matches' replays that are not known to be on the disk, so that a later save can make
// up for one that failed.
#pragma once

#include <map>
#include <mutex>
#include <vector>

#include "common/wire/recording_part.hpp"

namespace stackrun::store {

/// A series' id and a round.
using MatchKey = std::pair<std::uint64_t, int>;
/// In order, but there may be gaps.
using PartList = std::vector<std::shared_ptr<const wire::RecordingPart>>;

/// Any thread may call it. Past its bound it forgets the oldest match's parts.
class UnsavedParts {
 public:
  explicit UnsavedParts(std::size_t max_bytes) : max_bytes_(max_bytes) {}

  /// Gives all of the match's unsaved parts, which end with this one.
  PartList add(const MatchKey& match, wire::RecordingPart part);
  /// Forgets the parts up to the one at this offset.
  void drop(const MatchKey& match, std::size_t last_offset);

 private:
  using ByMatch = std::map<MatchKey, PartList>;
  void drop(ByMatch::iterator match, std::size_t last_offset);

  const std::size_t max_bytes_;
  std::mutex mutex_;
  ByMatch by_match_;
  std::size_t bytes_ = 0;
};

}  // namespace stackrun::store
