// stackrun-server: hosts rooms until it is told to stop, and carries its operator's commands.
#include <iostream>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/join.hpp>

#include "common/levels/check.hpp"
#include "server/admin/control_socket.hpp"
#include "server/app/serve.hpp"
#include "server/store/store.hpp"

namespace {

using namespace stackrun;

void add_settings(CLI::App& app, std::map<std::string, std::string>& given) {
  const auto add = [&](const std::string& name, const std::string& help) {
    const auto keep = [&given, name](const std::string& value) { given[name] = value; };
    return app.add_option_function<std::string>("--" + name, keep, help)->type_name("VALUE")->take_last();
  };
  add("config", "A TOML file of these settings (default: server.toml in the data folder)");
  for (const host::Setting& setting : host::setting_table()) {
    const std::string usual = setting.show(host::default_settings());
    add(setting.name, setting.help + (usual.empty() ? "" : " (default: " + usual + ")"));
  }
  app.footer("Each option is also an environment variable, as in STACKRUN_MAX_ROOMS, and a key in the file.");
}

void add_duration_option(CLI::App& app, admin::Request& request, const std::string& help) {
  constexpr std::int64_t day_seconds = 24 * 60 * 60;
  const std::map<std::string, std::int64_t> seconds_per = {
      {"s", 1}, {"m", 60}, {"h", 3600}, {"d", day_seconds}};
  app.add_option("--for", request.duration_seconds, help)
      ->check(CLI::Range(std::int64_t{1}, 36500 * day_seconds).description(""))
      ->transform(CLI::AsNumberWithUnit(
                      seconds_per, CLI::AsNumberWithUnit::Options(CLI::AsNumberWithUnit::UNIT_REQUIRED |
                                                                  CLI::AsNumberWithUnit::CASE_INSENSITIVE))
                      .description(""));
}

void add_admin_commands(CLI::App& parent, admin::Request& request) {
  using Takes = admin::Command::Takes;
  for (const admin::Command& command : admin::commands()) {
    CLI::App& app = *parent.add_subcommand(std::string(command.name), std::string(command.help));
    app.callback([&] { request.command = command.name; });
    if (command.takes == Takes::text) {
      const auto keep = [&](const std::vector<std::string>& words) {
        request.text = boost::join(words, " ");
      };
      app.add_option_function<std::vector<std::string>>("TEXT", keep)->required();
    }
    if (command.takes == Takes::mode) {
      app.add_option("MODE", request.subject)->required();
      add_duration_option(app, request,
                          "How long it stays open while it is empty, as in 30m or 12h (default: 1h)");
    }
    if (command.takes < Takes::subject) continue;
    app.add_option("WHO", request.subject, "A name or an identity; with --address, also an IP address")
        ->required();
    app.add_flag("--address", request.by_address, "Go by address, not by identity");
    if (command.takes >= Takes::reason) app.add_option("--reason", request.text, "What the player is told");
    if (command.takes < Takes::duration) continue;
    add_duration_option(app, request, "How long, as in 30m, 12h or 7d (default: until lifted)");
  }
}

}  // namespace

int main(int argc, char** argv) {
  CLI::App app{"Hosts Stackrun rooms.", "stackrun-server"};
  app.set_version_flag("--version", "stackrun-server " STACKRUN_VERSION);
  app.fallthrough()->require_subcommand(0, 1);
  std::map<std::string, std::string> given;
  add_settings(app, given);

  admin::Request request{.command = "health"};
  CLI::App* const control = app.add_subcommand("admin", "Commands a running server")->require_subcommand(1);
  add_admin_commands(*control, request);
  const CLI::App* const health = app.add_subcommand("health", "Succeeds if the running server answers");
  const CLI::App* const show =
      app.add_subcommand("check-config", "Prints the settings that would be in force");
  std::filesystem::path path;
  CLI::App* const backup = app.add_subcommand("backup", "Copies the data folder, even while a server runs");
  backup->add_option("FOLDER", path, "A new or empty folder, which can then serve as a data folder")
      ->required();
  bool json = false;
  CLI::App* const check = app.add_subcommand("check-level", "Reads a Tiled map and says what is in it");
  check->add_option("FILE", path)->required();
  check->add_flag("--json", json);
  CLI11_PARSE(app, argc, argv);
  if (*check) return levels::check_level(path, json, std::cout, std::cerr);

  try {
    const host::Settings settings =
        host::read_settings(given, [](const char* name) { return std::getenv(name); });
    if (*control || *health) {
      std::cout << admin::send_request(settings.data_dir, request);
    } else if (*backup) {
      store::backup(settings.data_dir, path);
      std::cout << "Copied " << settings.data_dir.string() << " to " << path.string() << ".\n";
    } else if (*show) {
      for (const host::Setting& setting : host::setting_table()) {
        std::cout << setting.name << ": " << setting.show(settings) << '\n';
      }
    } else {
      stackrun::app::serve(settings);
    }
  } catch (const std::exception& error) {
    std::cerr << "stackrun-server: " << error.what() << '\n';
    return 1;
  }
}
