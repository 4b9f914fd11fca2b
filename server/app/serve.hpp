// Runs the server, with its control socket and its HTTP endpoint, until a signal stops it.
#pragma once

#include "server/host/settings.hpp"

namespace stackrun::app {

/// Calls `read_settings` at the start and for each reload. Throws std::runtime_error, with one sentence, if
/// it cannot start.
void serve(const std::function<host::Settings()>& read_settings);

}  // namespace stackrun::app
