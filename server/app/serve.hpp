// Runs the server, with its control socket and its HTTP endpoint, until a signal stops it.
#pragma once

#include "server/host/settings.hpp"

namespace stackrun::app {

/// Throws std::runtime_error, with one sentence, if it cannot start.
void serve(host::Settings settings);

}  // namespace stackrun::app
