// stackrun-server: hosts rooms until it is told to stop.
#include <csignal>
#include <iostream>
#include <thread>

#include <CLI/CLI.hpp>

#include "common/net/asio.hpp"
#include "server/host/server.hpp"
#include "server/levels/check.hpp"

int main(int argc, char** argv) {
  using namespace stackrun;
  host::Options options{.threads = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()))};
  CLI::App app{"Hosts Stackrun rooms.", "stackrun-server"};
  app.set_version_flag("--version", "stackrun-server " STACKRUN_VERSION);
  app.add_option("--bind", options.bind, "The address to listen on");
  app.add_option("--port", options.port, "The TCP port");
  app.add_option("--data-dir", options.data_dir, "Where levels and records are kept");
  app.add_option("--threads", options.threads, "Event loops")->check(CLI::Range(1, 256));

  std::filesystem::path map;
  bool json = false;
  CLI::App* check = app.add_subcommand("check-level", "Reads a Tiled map and says what is in it");
  check->add_option("FILE", map)->required();
  check->add_flag("--json", json);
  CLI11_PARSE(app, argc, argv);
  if (*check) return levels::check_level(map, json, std::cout, std::cerr);

  try {
    net::asio::io_context io;
    net::asio::signal_set signals(io, SIGINT, SIGTERM);
    signals.async_wait([](const net::ErrorCode& /*error*/, int /*signal*/) {});
    const host::Server server(options);
    io.run();
  } catch (const std::exception& error) {
    std::cerr << "stackrun-server: " << error.what() << '\n';
    return 1;
  }
}
