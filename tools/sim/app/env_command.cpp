// stackrun-sim env: reset, step, save and restore over lines of JSON.
#include <iostream>

#include "common/text/parse.hpp"
#include "tools/sim/app/command.hpp"
#include "tools/sim/env/environment.hpp"

namespace stackrun::sim {
namespace {

int run_env() {
  std::ios::sync_with_stdio(false);
  Environment environment;
  for (std::string line; std::getline(std::cin, line);) {
    line = std::string(text::without_byte_order_mark(line));
    if (line.find_first_not_of(" \t\r") != std::string::npos)
      std::cout << environment.answer(line) << '\n' << std::flush;
  }
  return 0;
}

const Command env_command("env",
                          "Steps a match for an agent, over lines of JSON on standard input and output",
                          [](CLI::App& /*app*/) -> Action { return run_env; });

}  // namespace
}  // namespace stackrun::sim
