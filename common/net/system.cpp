#include "common/net/system.hpp"

#include <algorithm>
#include <cstring>

#include "common/net/asio.hpp"

#ifdef _WIN32
#include <io.h>
#include <iphlpapi.h>
#include <mmsystem.h>
#else
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>
#endif

namespace stackrun::net {
namespace {

#ifdef _WIN32

template <class Visit>
void visit_interfaces(Visit visit) {
  std::vector<IP_ADAPTER_ADDRESSES> adapters(256);
  auto bytes = static_cast<ULONG>(adapters.size() * sizeof(adapters[0]));
  if (GetAdaptersAddresses(AF_UNSPEC, 0, nullptr, adapters.data(), &bytes) != NO_ERROR) return;
  for (const auto* adapter = adapters.data(); adapter != nullptr; adapter = adapter->Next) {
    for (const auto* entry = adapter->FirstUnicastAddress; entry != nullptr; entry = entry->Next) {
      if (adapter->OperStatus == IfOperStatusUp) visit(*entry->Address.lpSockaddr);
    }
  }
}

/// A file in the user's profile inherits that folder's privacy.
std::FILE* create_private(const std::filesystem::path& file) { return _wfopen(file.c_str(), L"wbx"); }
bool sync_to_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }

#else

template <class Visit>
void visit_interfaces(Visit visit) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return;
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(first, freeifaddrs);
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr != nullptr && (entry->ifa_flags & IFF_RUNNING) != 0) visit(*entry->ifa_addr);
  }
}

std::FILE* create_private(const std::filesystem::path& file) {
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  return descriptor < 0 ? nullptr : fdopen(descriptor, "wb");
}
bool sync_to_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }

#endif

}  // namespace

#ifdef _WIN32
bool restart_needs_address_reuse() { return false; }
void raise_timer_resolution() { timeBeginPeriod(1); }
#else
bool restart_needs_address_reuse() { return true; }
void raise_timer_resolution() {}
#endif

std::vector<std::string> local_addresses() {
  std::vector<asio::ip::address> found;
  visit_interfaces([&](const sockaddr& raw) {
    if (raw.sa_family != AF_INET && raw.sa_family != AF_INET6) return;
    Tcp::endpoint endpoint;
    std::memcpy(endpoint.data(), &raw, raw.sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6));
    const asio::ip::address address = endpoint.address();
    const bool link_local =
        address.is_v6() ? address.to_v6().is_link_local() : address.to_string().starts_with("169.254.");
    if (!address.is_loopback() && !link_local) found.push_back(address);
  });
  std::stable_partition(found.begin(), found.end(), [](const auto& each) { return each.is_v4(); });
  std::vector<std::string> texts(found.size());
  std::ranges::transform(found, texts.begin(), [](const auto& address) { return address.to_string(); });
  return texts;
}

void write_new_private_file(const std::filesystem::path& file, std::string_view bytes) {
  const auto close = [](std::FILE* open) { std::fclose(open); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(create_private(file));
  if (!stream || std::fwrite(bytes.data(), 1, bytes.size(), stream.get()) != bytes.size() ||
      std::fflush(stream.get()) != 0 || !sync_to_disk(stream.get())) {
    throw std::system_error(errno, std::generic_category());
  }
}

}  // namespace stackrun::net
