#include "server/app/reload.hpp"

#include <boost/algorithm/string/join.hpp>
#include <spdlog/spdlog.h>

#include "server/host/log.hpp"

namespace stackrun::app {

std::string reload(host::Server& server, host::Settings& current,
                   const std::function<host::Settings()>& read_settings) try {
  host::Settings wanted = read_settings();
  const host::SettingChanges changes = host::prepare_reload(current, wanted);
  const net::Invite old_invite = server.invite();
  const std::string old_origin = server.web_origin();
  std::vector<std::string> lines = server.reload(wanted);
  current = std::move(wanted);
  host::Log::set_level(current.log_level);

  const auto report = [&](spdlog::level::level_enum level, const std::string& line) {
    spdlog::log(level, "{}", line);
    lines.push_back(line);
  };
  if (!changes.need_restart.empty()) {
    report(spdlog::level::warn, "a restart is needed to change " + boost::join(changes.need_restart, ", "));
  }
  if (server.invite() != old_invite) report(spdlog::level::info, "invite " + server.invite().text());
  if (const std::string origin = server.web_origin(); origin != old_origin && !origin.empty())
    report(spdlog::level::info, "play at " + origin + "/");
  report(spdlog::level::info,
         "reloaded the settings, the certificate, the page and the levels" +
             (changes.applied.empty() ? "" : "; changed " + boost::join(changes.applied, ", ")));
  return boost::join(lines, "\n") + "\n";
} catch (const std::exception& fault) {
  const std::string sentence = std::string("Nothing was reloaded. ") + fault.what();
  spdlog::error("{}", sentence);
  throw std::runtime_error(sentence);
}

}  // namespace stackrun::app
