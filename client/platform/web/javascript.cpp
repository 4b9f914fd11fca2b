#include "client/platform/web/javascript.hpp"

STACKRUN_FROM_JAVASCRIPT(void, copyOffered, (char* into))

namespace stackrun::platform {

std::string take_offered(std::size_t size) {
  std::string bytes(size, '\0');
  copyOffered(bytes.data());
  return bytes;
}

}  // namespace stackrun::platform
