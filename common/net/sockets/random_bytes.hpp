// Random bytes that nobody can predict.
#pragma once

#include <string>

namespace stackrun::net {

std::string random_bytes(std::size_t count);

}  // namespace stackrun::net
