// What is wrong, or soon will be, with a certificate that a server is about to show.
#pragma once

#include <ctime>
#include <vector>

#include "common/net/sockets/credentials.hpp"

namespace stackrun::net {

/// Each completes "the certificate ...". `host` is what players dial, or empty if that is not known.
std::vector<std::string> certificate_problems(const Credentials& credentials, const std::string& host,
                                              std::time_t now);

}  // namespace stackrun::net
