// Opens the window and runs the frames.
#pragma once

#include "client/app/launch.hpp"

namespace stackrun::app {

/// Returns when the player quits. Throws std::runtime_error, with one sentence, if it cannot start.
void run_program(const Launch& launch);

}  // namespace stackrun::app
