// Which IP addresses count as one.
#pragma once

#include <string>

namespace stackrun::net {

/// What limits and bans count as one address: an IPv4 address as it is, and for IPv6 its /64 network, all of
/// which one customer or machine can use. Any other text comes back unchanged.
std::string address_key_of(const std::string& ip_address);

}  // namespace stackrun::net
