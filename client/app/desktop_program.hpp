// Opens the window and runs the frames.
#pragma once

#include "client/app/launch_options.hpp"

namespace stackrun::app {

/// Returns when the player quits. Throws std::runtime_error, with one sentence, if it cannot start.
void run_program(const LaunchOptions& launch);

}  // namespace stackrun::app
