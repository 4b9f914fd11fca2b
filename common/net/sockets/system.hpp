// What the network code needs of the operating system and the standard library lacks.
#pragma once

#include <string>
#include <vector>

namespace stackrun::net {

/// The addresses at which other machines may reach this one, IPv4 first. They are read from its interfaces,
/// and nobody is contacted. Loopback and link-local addresses are left out.
std::vector<std::string> local_addresses();

/// Whether a listener must ask to reuse its address to restart at once. On Windows it need not, and asking
/// would let two servers share a port.
bool restart_needs_address_reuse();

/// Asks for 1 ms timers until the program ends. Windows otherwise has 16 ms ones, which is a whole tick.
void raise_timer_resolution();

}  // namespace stackrun::net
