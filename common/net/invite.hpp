// The one line that brings a friend to a room: stackrun://HOST:PORT/ROOM#FINGERPRINT for the desktop alone,
// or https://HOST:PORT/?key=FINGERPRINT#ROOM for browsers too.
#pragma once

#include "common/net/address.hpp"

namespace stackrun::net {

struct Invite {
  Address address;
  std::string room;         ///< Empty for the server as a whole.
  std::string fingerprint;  ///< Empty if the server's certificate is left to an authority or to first use.

  bool operator==(const Invite&) const = default;

  /// Every part but the host may be missing, so a bare address is an invite too. A web link with no port
  /// means the game's default one, since a proxy has 443. Throws std::invalid_argument with one sentence.
  static Invite parse(std::string_view text);
  std::string text() const;
  /// The form for browsers. `origin` is "SCHEME://HOST[:PORT]".
  std::string web_link(const std::string& origin) const;
};

/// Whether `text` is 64 lower-case hexadecimal digits.
bool is_fingerprint(std::string_view text);

}  // namespace stackrun::net
