// A server's options.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "common/net/address.hpp"

namespace stackrun::host {

struct Options {
  std::string bind = "all";                ///< An IP address, or every one that the machine has.
  std::uint16_t port = net::default_port;  ///< 0 takes any free one.
  std::string public_address;              ///< HOST[:PORT] for invites, if it is not this machine's own.
  std::string web_address;                 ///< The page's origin, if a proxy serves it.
  std::filesystem::path page_dir;          ///< Without one, any page that is installed with the program.
  std::filesystem::path data_dir = "data";
  int threads = 1;
  bool tls = true;
  std::filesystem::path tls_certificate;  ///< Without one, the server makes its own.
  std::filesystem::path tls_key;          ///< Without one, the key is in the certificate's file.
  std::vector<std::string> proxy_from;    ///< Addresses or subnets that speak the PROXY protocol.
  int max_connections = 4096;
  int max_per_address = 128;
  int max_rooms = 2000;
  int max_bots = 128;
  int max_replay_megabytes = 1024;
  int max_matches = 1'000'000;
  int max_profiles = 200'000;
  std::string password;
  /// Inside a game window, whose player may pause. Several such servers may share a data folder.
  bool embedded = false;
};

}  // namespace stackrun::host
