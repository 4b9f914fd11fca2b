#include "common/net/sockets/random_bytes.hpp"

#include <openssl/rand.h>

#include "common/net/sockets/openssl.hpp"

namespace stackrun::net {

std::string random_bytes(std::size_t count) {
  std::string bytes(count, '\0');
  require_openssl(RAND_bytes(reinterpret_cast<unsigned char*>(bytes.data()), static_cast<int>(count)) == 1);
  return bytes;
}

}  // namespace stackrun::net
