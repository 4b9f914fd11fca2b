// Puts settings that were read again in force on a running server.
#pragma once

#include "server/host/server.hpp"
#include "server/host/settings.hpp"

namespace stackrun::app {

/// Brings `current` up to date, and gives the lines that it logs. If the settings or the certificate are bad,
/// it changes nothing, logs one sentence and throws that as a std::runtime_error.
std::string reload(host::Server& server, host::Settings& current,
                   const std::function<host::Settings()>& read_settings);

}  // namespace stackrun::app
