#include "common/net/invite.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include <boost/algorithm/string.hpp>

namespace stackrun::net {
namespace {

constexpr std::string_view scheme = "stackrun://";

/// Removes `mark` and what follows it from `line`, and gives what followed.
std::string cut_from(std::string& line, char mark) {
  const std::size_t at = line.find(mark);
  if (at == std::string::npos) return {};
  std::string rest = line.substr(at + 1);
  line.resize(at);
  return rest;
}

std::string room_code_in(const std::string& text) {
  const std::locale& ascii = std::locale::classic();
  if (!boost::all(text, boost::is_alnum(ascii))) {
    throw std::invalid_argument("The room code in an invite has only letters and digits.");
  }
  return boost::to_upper_copy(text, ascii);
}

std::string fingerprint_in(const std::string& text, const char* complaint) {
  std::string fingerprint = boost::to_lower_copy(text, std::locale::classic());
  if (!is_fingerprint(fingerprint)) throw std::invalid_argument(complaint);
  return fingerprint;
}

/// HOST[:PORT][/ROOM][#FINGERPRINT]
Invite parse_desktop_form(std::string line) {
  Invite invite;
  if (line.find('#') != std::string::npos) {
    invite.fingerprint = fingerprint_in(
        cut_from(line, '#'), "The invite is cut short or mistyped: it must end in 64 hexadecimal digits.");
  }
  invite.room = room_code_in(cut_from(line, '/'));
  invite.address = Address::parse(line);
  return invite;
}

/// HOST[:PORT][/][?PARAMETERS][#ROOM]. Chat programs add parameters of their own, before or after the room,
/// and some escape the '#'.
Invite parse_web_form(std::string line) {
  boost::replace_first(line, "%23", "#");
  const std::string fragment = cut_from(line, '#');
  Invite invite;
  invite.room = room_code_in(fragment.substr(0, fragment.find_first_of("?&")));
  const std::string query = cut_from(line, '?');
  std::vector<std::string> parameters;
  boost::split(parameters, query, boost::is_any_of("?&;"));
  for (std::string& parameter : parameters) {
    const std::string value = cut_from(parameter, '=');
    if (parameter != "key") continue;
    invite.fingerprint =
        fingerprint_in(value, "The link is cut short or mistyped: its key must have 64 hexadecimal digits.");
  }
  if (!cut_from(line, '/').empty()) {
    throw std::invalid_argument("That link is no invite, which looks like https://HOST:PORT/#ROOM.");
  }
  invite.address = Address::parse(line);
  return invite;
}

}  // namespace

Invite Invite::parse(std::string_view text) {
  // Chat programs and people wrap links in these.
  const std::string line = boost::trim_copy_if(std::string(text), boost::is_any_of(" \t\r\n<>()\"'`.,!"));
  constexpr std::string_view separator = "://";
  const std::size_t end = line.find(separator);
  if (end == std::string::npos) {
    // An address bar hides the scheme.
    return line.find("/?") != std::string::npos ? parse_web_form(line) : parse_desktop_form(line);
  }
  const std::string given =
      boost::to_lower_copy(line.substr(0, end + separator.size()), std::locale::classic());
  if (given == scheme) return parse_desktop_form(line.substr(given.size()));
  if (given == "https://" || given == "http://") return parse_web_form(line.substr(given.size()));
  throw std::invalid_argument("An invite begins with https:// or " + std::string(scheme) + ".");
}

std::string Invite::text() const {
  return std::string(scheme) + address.text() + "/" + room + (fingerprint.empty() ? "" : "#" + fingerprint);
}

std::string Invite::web_link(const std::string& origin) const {
  return origin + "/" + (fingerprint.empty() ? "" : "?key=" + fingerprint) + (room.empty() ? "" : "#" + room);
}

bool is_fingerprint(std::string_view text) {
  return text.size() == 64 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace stackrun::net
