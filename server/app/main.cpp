// stackrun-server: hosts rooms until it is told to stop, and carries its operator's commands.
#include <iostream>

#include <CLI/CLI.hpp>
#include <boost/algorithm/string/join.hpp>

#include "common/levels/check.hpp"
#include "server/admin/control_socket.hpp"
#include "server/app/serve.hpp"
#include "server/host/certificate.hpp"
#include "server/host/system.hpp"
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

void add_argument(CLI::App& app, admin::Argument argument, admin::Request& request) {
  switch (argument) {
    using enum admin::Argument;
    case who: app.add_option("WHO", request.subject, "A name or an identity")->required(); break;
    case who_or_address:
      app.add_option("WHO", request.subject, "A name or an identity; with --address, also an IP address")
          ->required();
      app.add_flag("--address", request.by_address, "Go by address, not by identity");
      break;
    case mode: app.add_option("MODE", request.subject)->required(); break;
    case room_code: app.add_option("CODE", request.subject)->required(); break;
    case text: {
      const auto keep = [&](const std::vector<std::string>& words) {
        request.text = boost::join(words, " ");
      };
      app.add_option_function<std::vector<std::string>>("TEXT", keep)->required();
      break;
    }
    case reason: app.add_option("--reason", request.text, "What players are told"); break;
    case penalty_time:
      add_duration_option(app, request, "How long, as in 30m, 12h or 7d (default: until lifted)");
      break;
    case empty_time:
      add_duration_option(app, request,
                          "How long it stays open while it is empty, as in 30m or 12h (default: 1h)");
      break;
    case drain_time:
      add_duration_option(app, request, "How long running matches get, as in 90s or 10m (default: 15m)");
      break;
    case leaderboard: {
      CLI::App& which = *app.add_option_group("Which")->require_option(1);
      which.add_option("--leaderboard", request.leaderboard_id, "Its id, as `records` shows it")
          ->check(CLI::Range(std::int64_t{1}, std::numeric_limits<std::int64_t>::max()).description(""));
      which.add_flag("--all")->description("Every leaderboard")->disable_flag_override();
    }
  }
}

void add_admin_commands(CLI::App& parent, admin::Request& request) {
  for (const admin::Command& command : admin::commands()) {
    CLI::App& app = *parent.add_subcommand(std::string(command.name), std::string(command.help));
    app.callback([&] { request.command = command.name; });
    for (const admin::Argument argument : command.arguments) add_argument(app, argument, request);
  }
}

void print_settings(const host::Settings& settings) {
  for (const std::string& warning : settings.warnings) std::cerr << "warning: " << warning << '\n';
  for (const host::Setting& setting : host::setting_table()) {
    std::cout << setting.name << ": " << setting.show(settings) << '\n';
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
  const CLI::App* const new_certificate =
      app.add_subcommand("new-certificate", "Makes a server.pem in place of a lost one");
  bool json = false;
  CLI::App* const check = app.add_subcommand("check-level", "Reads a Tiled map and says what is in it");
  check->add_option("FILE", path)->required();
  check->add_flag("--json", json);
  CLI11_PARSE(app, argc, argv);
  if (*check) return levels::check_level(path, json, std::cout, std::cerr);

  try {
    const host::Environment environment = host::environment_variables();
    const auto read_settings = [&] { return host::read_settings(given, environment); };
    if (*control || *health) {
      std::cout << admin::send_request(host::find_data_dir(given, environment), request);
    } else if (*backup) {
      const std::filesystem::path data_dir = host::find_data_dir(given, environment);
      store::backup(data_dir, path);
      std::cout << "Copied " << data_dir.string() << " to " << path.string() << ".\n";
    } else if (*new_certificate) {
      const std::filesystem::path file = host::make_new_certificate(read_settings());
      std::cout << "Made " << file.string()
                << ". Old invites no longer work, and returning players are warned once.\n";
    } else if (*show) {
      print_settings(read_settings());
    } else {
      stackrun::app::serve(read_settings);
    }
  } catch (const std::exception& error) {
    std::cerr << "stackrun-server: " << error.what() << '\n';
    return 1;
  }
}
