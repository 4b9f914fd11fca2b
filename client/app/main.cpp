// stackrun: the game's window.
#include <iostream>

#include <CLI/CLI.hpp>

#include "client/app/desktop_program.hpp"
#include "common/modes/catalog.hpp"

int main(int argc, char** argv) {
  using namespace stackrun;
  app::LaunchOptions launch;
  std::string server;
  std::string room;
  std::string mode;
  std::pair size{launch.width_px, launch.height_px};
  CLI::App cli{"Tetris and a platformer, alone or with friends.", "stackrun"};
  cli.set_version_flag("--version", "stackrun " STACKRUN_VERSION);
  CLI::Option* host = cli.add_option("HOST", server, "A server to join: HOST, HOST:PORT or an invite");
  cli.add_option("--name", launch.name, "Your name, from now on");
  cli.add_option("--room", room, "The code of a room on that server")->needs(host);
  cli.add_option("--mode", mode, "Play this mode at once: alone, or with a host in any open room");
  CLI::Option* level =
      cli.add_option("--level", launch.level, "Play a Tiled map, and again each time that it is saved")
          ->excludes(host);
  cli.add_option("--replay", launch.replay, "Watch a replay file")->excludes(host, level);
  cli.add_option("--tls", launch.tls, "It must match the server")->type_name("on|off")->default_str("on");
  cli.add_option("--bind", launch.bind, "The address that Host listens on")->capture_default_str();
  cli.add_option("--port", launch.port, "The port that Host listens on, if it is free")
      ->capture_default_str();
  cli.add_option("--size", size, "Of the window")
      ->delimiter('x')
      ->type_name("WIDTHxHEIGHT")
      ->check(CLI::Range(200, 8192));
  cli.add_flag("--verbose", launch.verbose, "Log screens, connections and results");
  CLI11_PARSE(cli, argc, argv);

  try {
    std::tie(launch.width_px, launch.height_px) = size;
    if (*host) launch.server = net::Invite::parse(server);
    if (!room.empty()) launch.server->room = room;
    launch.mode = modes::find_mode(mode);
    if (launch.mode == nullptr && !mode.empty())
      throw std::invalid_argument(modes::unknown_mode_message(mode));
    app::run_program(launch);
  } catch (const std::exception& error) {
    std::cerr << "stackrun: " << error.what() << '\n';
    return 1;
  }
}
