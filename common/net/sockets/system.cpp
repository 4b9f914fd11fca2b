#include "common/net/sockets/system.hpp"

#include <algorithm>
#include <cstring>

#include "common/net/sockets/asio.hpp"

#ifdef _WIN32
#include <iphlpapi.h>
#include <mmsystem.h>
#else
#include <ifaddrs.h>
#include <net/if.h>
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

}  // namespace stackrun::net
