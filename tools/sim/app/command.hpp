// How a file adds its subcommand to stackrun-sim.
#pragma once

#include <functional>
#include <string>

#include <CLI/CLI.hpp>

namespace stackrun::sim {

/// Runs a command whose options have been parsed, and gives the exit code. An exception is printed as the
/// error, with exit code 2.
using Action = std::function<int()>;

/// Define one at namespace scope. `configure` declares the options and returns what to run.
struct Command {
  Command(const std::string& name, const std::string& summary, Action (*configure)(CLI::App& app));
};

}  // namespace stackrun::sim
