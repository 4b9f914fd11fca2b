// A server's metrics in Prometheus's text format.
#pragma once

#include <string>

#include "server/host/server.hpp"

namespace stackrun::admin {

std::string prometheus_text(host::Server& server);

}  // namespace stackrun::admin
