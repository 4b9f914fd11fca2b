// Every setting, with what it allows.
#include <regex>
#include <thread>

#include <boost/algorithm/string.hpp>

#include "common/text/clean.hpp"
#include "common/text/parse.hpp"
#include "common/wire/protocol.hpp"
#include "server/host/settings.hpp"
#include "server/net/subnet.hpp"

namespace stackrun::host {
namespace {

using Text = const std::string&;

constexpr int max_threads = 256;

std::string lower(Text text) { return boost::to_lower_copy(text, std::locale::classic()); }

template <class Number>
bool read_number(Text text, int min, int max, Number& into) {
  const std::optional<int> value = text::parse_integer<int>(text);
  if (!value || *value < min || *value > max) return false;
  into = static_cast<Number>(*value);
  return true;
}

template <class Number>
Setting number(Text name, Text help, Number Options::*field, int min, int max) {
  return {name, help, "a whole number from " + std::to_string(min) + " to " + std::to_string(max),
          [=](Settings& settings, Text text) { return read_number(text, min, max, settings.*field); },
          [=](const Settings& settings) { return std::to_string(settings.*field); }};
}

Setting choice(Text name, Text help, std::string Settings::*field, const std::vector<std::string>& choices) {
  return {name, help, "one of " + boost::join(choices, ", "),
          [=](Settings& settings, Text text) {
            return std::ranges::count(choices, settings.*field = lower(text)) > 0;
          },
          std::mem_fn(field)};
}

Setting path(Text name, Text help, std::filesystem::path Options::*field) {
  return {name,
          help,
          "a path",
          [=](Settings& settings, Text text) { return !(settings.*field = text).empty(); },
          [=](const Settings& settings) { return (settings.*field).string(); },
          Setting::Kind::path};
}

Setting bind_address(Text name, Text help, std::string Settings::*field) {
  return {name, help, "an IP address, localhost or all",
          [=](Settings& settings, Text text) {
            std::string& host = settings.*field = boost::trim_copy_if(lower(text), boost::is_any_of("[]"));
            if (host == "localhost") host = "127.0.0.1";
            return host == "all" || (host.find('/') == std::string::npos && server_net::Subnet::parse(host));
          },
          std::mem_fn(field)};
}

bool is_on(Text text) { return lower(text) == "on" || lower(text) == "true"; }
bool is_off(Text text) { return lower(text) == "off" || lower(text) == "false"; }

Setting tls() {
  return {"tls", "Encrypt connections; with off, only browsers have profiles", "on or off",
          [](Settings& settings, Text text) { return (settings.tls = is_on(text)) || is_off(text); },
          [](const Settings& settings) { return settings.tls ? "on" : "off"; }};
}

Setting http_port() {
  return {"http-port", "The port of /healthz and /metrics", "a whole number from 0 to 65535, or off",
          [](Settings& settings, Text text) {
            settings.http = !is_off(text);
            return !settings.http || read_number(text, 0, 65535, settings.http_port.emplace());
          },
          [](const Settings& settings) {
            return settings.http ? std::to_string(settings.http_port.value_or(default_http_port)) : "off";
          }};
}

Setting public_address() {
  return {"public-address", "Where players reach the server, for the invite", "HOST or HOST:PORT",
          [](Settings& settings, Text text) {
            settings.public_address = text;
            try {
              return !net::Address::parse(text).host.empty();
            } catch (const std::invalid_argument&) {
              return false;
            }
          },
          std::mem_fn(&Options::public_address)};
}

/// Keeps it as a browser writes an origin: in lower case, with no default port and no path.
bool read_origin(Text text, std::string& origin) {
  static const std::regex form(R"((https?)://([a-z0-9._-]+|\[[0-9a-f:.]+\])(?::(\d+))?/?)");
  constexpr std::size_t max_origin_bytes = 300;
  const std::string lowered = lower(text);
  std::smatch parts;
  if (text.size() > max_origin_bytes || !std::regex_match(lowered, parts, form)) return false;
  const int usual_port = parts[1] == "https" ? 443 : 80;
  int port = usual_port;
  if (parts[3].matched && !read_number(parts[3], 1, 65535, port)) return false;
  origin = parts.format("$1://$2") + (port == usual_port ? "" : ":" + std::to_string(port));
  return true;
}

Setting web_address() {
  return {"web-address", "Where browsers reach the page, if a proxy serves it",
          "https://HOST or https://HOST:PORT",
          [](Settings& settings, Text text) { return read_origin(text, settings.web_address); },
          std::mem_fn(&Options::web_address)};
}

Setting proxy_from() {
  return {"proxy-from", "Trusted proxies, which must speak the PROXY protocol",
          "IP addresses or subnets such as 10.0.0.0/8, with commas between",
          [](Settings& settings, Text text) {
            boost::split(settings.proxy_from, text, boost::is_any_of(", "));
            std::erase(settings.proxy_from, "");
            return std::ranges::all_of(settings.proxy_from,
                                       [](Text part) { return server_net::Subnet::parse(part).has_value(); });
          },
          [](const Settings& settings) { return boost::join(settings.proxy_from, ","); }};
}

Setting password() {
  return {"password",
          "What players must give to connect",
          "up to " + std::to_string(wire::max_chat_characters) + " printable characters",
          [](Settings& settings, Text text) {
            return (settings.password = text) == text::clean_text(text, wire::max_chat_characters);
          },
          [](const Settings& settings) { return settings.password.empty() ? "" : "(hidden)"; },
          Setting::Kind::secret};
}

Setting at_start(Setting setting) {
  setting.needs_restart = true;
  return setting;
}

}  // namespace

std::span<const Setting> setting_table() {
  static const std::vector<Setting> table = {
      at_start(bind_address("bind", "The address to listen on", &Options::bind)),
      at_start(number("port", "The TCP port for players; 0 takes any free one", &Options::port, 0, 65535)),
      public_address(),
      web_address(),
      path("page-dir", "The page for browsers, if it is not the installed one", &Options::page_dir),
      at_start(path("data-dir", "Where the database, certificate and levels are kept", &Options::data_dir)),
      password(),
      at_start(tls()),
      path("tls-certificate", "Your own PEM certificate chain", &Options::tls_certificate),
      path("tls-key", "Its PEM key, if that is in another file", &Options::tls_key),
      proxy_from(),
      at_start(number("threads", "Event loops", &Options::threads, 1, max_threads)),
      number("max-connections", "Connections in all", &Options::max_connections, 1, 1'000'000),
      number("max-per-address", "Connections from one IPv4 address or IPv6 /64", &Options::max_per_address, 1,
             1'000'000),
      number("max-rooms", "Rooms in all", &Options::max_rooms, 1, 1'000'000),
      number("max-bots", "The server's own bots in all", &Options::max_bots, 0, 10'000),
      number("max-replay-megabytes", "Disk for replays", &Options::max_replay_megabytes, 0, 100'000'000),
      number("max-matches", "Matches kept in the history", &Options::max_matches, 1, 1'000'000'000),
      number("max-profiles", "Profiles kept", &Options::max_profiles, 0, 1'000'000'000),
      at_start(bind_address("http-bind", "The address of /healthz and /metrics", &Settings::http_bind)),
      at_start(http_port()),
      choice("log-level", "The least that is logged", &Settings::log_level,
             {"debug", "info", "warning", "error"}),
      at_start(choice("log-format", "How each line is written", &Settings::log_format, {"text", "json"}))};
  return table;
}

Settings default_settings() {
  Settings settings;
  settings.threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, max_threads);
  return settings;
}

}  // namespace stackrun::host
