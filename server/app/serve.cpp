#include "server/app/serve.hpp"

#include <csignal>
#include <thread>

#include <spdlog/spdlog.h>

#include "server/admin/control_socket.hpp"
#include "server/admin/drain.hpp"
#include "server/admin/http_endpoint.hpp"
#include "server/app/reload.hpp"
#include "server/host/log.hpp"

namespace stackrun::app {
namespace {

/// Docker kills after 10 s. Only a hung disk or an unread log can make stopping take this long.
constexpr std::chrono::seconds stop_timeout{8};

std::unique_ptr<admin::ControlSocket> open_control_socket(net::asio::io_context& loop,
                                                          const admin::Context& context,
                                                          const host::Settings& settings) {
  try {
    return std::make_unique<admin::ControlSocket>(loop, context, settings.data_dir);
  } catch (const std::runtime_error& fault) {
    spdlog::warn("admin and health will not work: the data folder cannot hold a socket ({})", fault.what());
    return nullptr;
  }
}

std::unique_ptr<admin::HttpEndpoint> open_http(net::asio::io_context& loop, host::Server& server,
                                               const host::Settings& settings) {
  if (!settings.http) return nullptr;
  try {
    net::Tcp::acceptor acceptor = server_net::listen_on(
        loop, {settings.http_bind, settings.http_port.value_or(host::default_http_port)});
    spdlog::info("health and metrics at http://{}", server_net::address_of(acceptor).text());
    return std::make_unique<admin::HttpEndpoint>(std::move(acceptor), server);
  } catch (const std::runtime_error& fault) {
    // The default port being taken must not keep a second server on this machine from starting.
    if (settings.http_port) throw std::runtime_error(std::string("http-port: ") + fault.what());
    spdlog::warn("no /healthz or /metrics until http-port is set. {}", fault.what());
    return nullptr;
  }
}

void log_start(const host::Server& server, const host::Settings& settings) {
  if (!settings.tls)
    spdlog::warn("TLS is off: traffic can be read and changed, and only browsers have profiles");
  if (settings.public_address.empty() && settings.bind == server_net::all_addresses) {
    spdlog::info("in a container or behind a router, set public-address to what players should dial");
  }
  spdlog::info("invite {}", server.invite().text());
  if (const std::string origin = server.web_origin(); !origin.empty()) spdlog::info("play at {}/", origin);
  spdlog::info("listening on {}", server.address().text());
}

void reload_on_each_signal(net::asio::signal_set& signals, const admin::Context& context) {
  signals.async_wait([&](const net::ErrorCode& cancelled, int /*signal*/) {
    if (cancelled) return;
    reload_on_each_signal(signals, context);
    try {
      context.reload();
    } catch (const std::runtime_error&) {
      return;  // It has logged the cause.
    }
  });
}

}  // namespace

void serve(const std::function<host::Settings()>& read_settings) {
#ifdef SIGPIPE
  std::signal(SIGPIPE, SIG_IGN);  // Whoever reads the log may go away.
#endif
  // Opening the control socket may change the working folder for a moment.
  const auto read_with_absolute_folder = [&] {
    host::Settings read = read_settings();
    read.data_dir = std::filesystem::absolute(read.data_dir);
    return read;
  };
  host::Settings settings = read_with_absolute_folder();
  const host::Log log(settings.log_level, settings.log_format == "json");
  for (const std::string& warning : settings.warnings) spdlog::warn("{}", warning);
  net::asio::io_context loop(1);
  net::asio::signal_set reload_signals(loop);
#ifdef SIGHUP
  reload_signals.add(SIGHUP);
#endif
  net::asio::signal_set signals(loop, SIGINT, SIGTERM);
  signals.async_wait([&](const net::ErrorCode& /*error*/, int /*signal*/) { loop.stop(); });
  {
    host::Server server(settings);
    admin::Drain drain(loop, server);
    const admin::Context context{server, drain,
                                 [&] { return reload(server, settings, read_with_absolute_folder); }};
    reload_on_each_signal(reload_signals, context);
    const auto control = open_control_socket(loop, context, settings);
    const auto http = open_http(loop, server, settings);
    log_start(server, settings);
    loop.run();

    spdlog::info("stopping");
    std::thread([] {
      std::this_thread::sleep_for(stop_timeout);
      std::_Exit(EXIT_FAILURE);
    }).detach();
  }
  spdlog::info("stopped");
}

}  // namespace stackrun::app
