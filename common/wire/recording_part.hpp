// A stretch of a replay file, as a running match hands it to storage.
#pragma once

#include "common/wire/encoded_level.hpp"

namespace stackrun::wire {

/// The file is each part's `bytes` in order, with the level's inserted into the first part's.
struct RecordingPart {
  std::size_t offset = 0;  ///< The size of all earlier parts' `bytes`.
  std::string bytes;
  /// Only in the first part, of a match that has a level. It is kept apart so that it can be stored once.
  EncodedLevelPtr level;
  std::size_t level_offset = 0;  ///< Where in `bytes` the level's `bytes` belong.

  void append_to(std::string& file) const {
    file.append(bytes, 0, level_offset);
    if (level) file += *level->bytes;
    file.append(bytes, level_offset);
  }
};

}  // namespace stackrun::wire
