// A scratch copy of what release 0.1.0 wrote, so that no test can change the original.
#pragma once

#include "tests/support/files/scratch_folder.hpp"

namespace stackrun {

class ReleasedCopy : public ScratchFolder {
 public:
  ReleasedCopy() {
    std::filesystem::copy(STACKRUN_SOURCE_DIR "/tests/released/0.1.0", path(),
                          std::filesystem::copy_options::recursive);
  }
};

}  // namespace stackrun
