#include "common/net/invite.hpp"

#include <algorithm>
#include <stdexcept>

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

}  // namespace

Invite Invite::parse(std::string_view text) {
  const std::locale& ascii = std::locale::classic();
  // Chat programs and people wrap links in these.
  std::string line = boost::trim_copy_if(std::string(text), boost::is_any_of(" \t\r\n<>\"'`.,"));
  if (boost::istarts_with(line, scheme, ascii)) line.erase(0, scheme.size());
  if (line.find("://") != std::string::npos) {
    throw std::invalid_argument("An invite begins with " + std::string(scheme) + ".");
  }
  Invite invite;
  const bool has_fingerprint = line.find('#') != std::string::npos;
  invite.fingerprint = boost::to_lower_copy(cut_from(line, '#'), ascii);
  if (has_fingerprint && !is_fingerprint(invite.fingerprint)) {
    throw std::invalid_argument("The invite is cut short or mistyped: it must end in 64 hexadecimal digits.");
  }
  invite.room = boost::to_upper_copy(cut_from(line, '/'), ascii);
  if (!boost::all(invite.room, boost::is_alnum(ascii))) {
    throw std::invalid_argument("The room code in an invite has only letters and digits.");
  }
  invite.address = Address::parse(line);
  return invite;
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
