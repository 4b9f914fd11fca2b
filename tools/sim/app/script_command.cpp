// stackrun-sim script: runs a scenario and prints how it ends.
#include <iostream>

#include "tools/sim/app/command.hpp"
#include "tools/sim/script/scenario.hpp"

namespace stackrun::sim {
namespace {

struct ScriptOptions {
  std::string file;
  bool json = false;
  bool trace = false;
};

int run_script(const ScriptOptions& options) {
  const Tracer print_line = [](const std::string& line) { std::cout << line << '\n'; };
  const ScenarioResult result = run_scenario(options.file, options.trace ? print_line : Tracer());
  if (!options.trace) std::cout << (options.json ? result.json + '\n' : result.text);
  for (const std::string& difference : result.differences)
    std::cerr << options.file << ": " << difference << '\n';
  return result.differences.empty() ? 0 : 1;
}

Action configure_script(CLI::App& app) {
  const auto options = std::make_shared<ScriptOptions>();
  app.add_option("file", options->file, "A scenario, in TOML")->required();
  app.add_flag("--json", options->json, "Print the final state as JSON");
  app.add_flag("--trace", options->trace, "Print the state after every tick, as lines of JSON");
  return [options] { return run_script(*options); };
}

const Command script_command("script", "Run a scenario file; the exit code is 1 if its expectations differ",
                             configure_script);

}  // namespace
}  // namespace stackrun::sim
