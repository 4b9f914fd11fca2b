// Turns a server's options into what it offers to browsers.
#pragma once

#include <memory>

#include "server/host/options.hpp"
#include "server/web/site.hpp"

namespace stackrun::host {

/// Reads the page. Only the default folder may be missing. Throws std::runtime_error, with one sentence.
std::shared_ptr<const web::Site> load_site(const Options& options);

}  // namespace stackrun::host
