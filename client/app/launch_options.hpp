// What the command line asks for.
#pragma once

#include <filesystem>
#include <optional>

#include "common/modes/mode.hpp"
#include "common/net/invite.hpp"

namespace stackrun::app {

struct LaunchOptions {
  std::optional<net::Invite> server;
  std::string name;  ///< Empty for the one in the settings.
  const modes::Mode* mode = nullptr;
  std::filesystem::path level;
  std::filesystem::path replay;
  bool tls = true;
  std::string bind = "all";  ///< Where Host listens.
  std::uint16_t port = net::default_port;
  int width_px = 1280;
  int height_px = 720;
  bool verbose = false;
};

}  // namespace stackrun::app
