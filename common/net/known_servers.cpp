#include "common/net/known_servers.hpp"

#include <map>
#include <sstream>
#include <utility>

#include <boost/algorithm/string.hpp>

#include "common/net/invite.hpp"
#include "common/net/small_file.hpp"

namespace stackrun::net {
namespace {

using Pins = std::map<std::string, std::string>;

constexpr std::string_view heading = "stackrun known servers, version 1";

/// Spellings of one host name share a pin, or a changed certificate could pass as a first use.
std::string key_of(Address server) {
  boost::to_lower(server.host, std::locale::classic());
  if (server.host.ends_with('.')) server.host.pop_back();
  return server.text();
}

Pins read_pins(const std::filesystem::path& file) {
  if (std::error_code error; !std::filesystem::exists(file, error) && !error) return {};
  std::istringstream lines(boost::to_lower_copy(read_small_file(file), std::locale::classic()));
  Pins pins;
  bool headed = false;
  int number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++number;
    boost::trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    try {
      if (!std::exchange(headed, true)) {
        if (line == heading) continue;
        throw std::invalid_argument("This version reads files headed \"" + std::string(heading) + "\".");
      }
      std::string address;
      std::string pin;
      std::istringstream(line) >> address >> pin;
      if (pin != authority_pin && !is_fingerprint(pin)) {
        throw std::invalid_argument("Each line is an address and a fingerprint.");
      }
      pins[key_of(Address::parse(address))] = pin;
    } catch (const std::invalid_argument& fault) {
      throw std::runtime_error(file.string() + ", line " + std::to_string(number) + ": " + fault.what());
    }
  }
  return pins;
}

}  // namespace

std::string read_pin(const std::filesystem::path& file, const Address& server) {
  return read_pins(file)[key_of(server)];
}

void write_pin(const std::filesystem::path& file, const Address& server, const std::string& pin) {
  Pins pins = read_pins(file);
  pins[key_of(server)] = pin;
  std::ostringstream text;
  text << heading << '\n';
  for (const auto& [address, known] : pins) text << address << ' ' << known << '\n';
  write_small_file(file, text.str(), IfPresent::replace);
}

}  // namespace stackrun::net
