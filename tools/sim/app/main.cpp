// stackrun-sim: the game with no window.
#include <iostream>
#include <map>

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include "tools/sim/app/command.hpp"

namespace stackrun::sim {
namespace {

struct Entry {
  std::string summary;
  Action (*configure)(CLI::App&);
};

std::map<std::string, Entry>& commands() {
  static std::map<std::string, Entry> by_name;
  return by_name;
}

}  // namespace

Command::Command(const std::string& name, const std::string& summary, Action (*configure)(CLI::App& app)) {
  commands()[name] = {summary, configure};
}

}  // namespace stackrun::sim

int main(int argc, char** argv) {
  constexpr int error_code = 2;
  CLI::App app{"Runs Stackrun with no window: simulations, load tests, scenarios, replays and bots.",
               "stackrun-sim"};
  app.set_version_flag("--version", "stackrun-sim " STACKRUN_VERSION);
  app.require_subcommand(1);
  std::map<const CLI::App*, stackrun::sim::Action> actions;
  for (const auto& [name, entry] : stackrun::sim::commands()) {
    CLI::App* command = app.add_subcommand(name, entry.summary);
    actions[command] = entry.configure(*command);
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : error_code;
  }
  // Standard output is for results, and a simulated server's info lines would only be noise.
  spdlog::set_default_logger(spdlog::stderr_logger_mt("server"));
  spdlog::set_level(spdlog::level::err);
  try {
    return actions.at(app.get_subcommands().front())();
  } catch (const std::exception& error) {
    std::cerr << "stackrun-sim: " << error.what() << '\n';
    return error_code;
  }
}
