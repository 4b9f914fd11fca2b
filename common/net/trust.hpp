// Decides whether a client accepts the certificate that one server shows.
#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "common/net/address.hpp"

namespace stackrun::net {

struct ShownCertificate {
  std::string fingerprint;
  bool by_authority = false;  ///< A public authority signed it for the host that was dialled.
};

/// Keep one for each server that is dialled. When the session closes, `verdict()` says whether this was why:
/// after `changed`, offer the player to go back, or to call `accept_change()` and connect again.
class Trust {
 public:
  enum class Verdict {
    none,           ///< No certificate has been seen.
    first_use,      ///< Accepted, and pinned from now on.
    known,          ///< Accepted: it is the pinned one, or the invite's.
    authority,      ///< Accepted: a public authority signed it, so it may be renewed.
    changed,        ///< Refused: it differs from the pinned one.
    not_as_invited  ///< Refused: the invite names another.
  };

  /// With no file, a pin lasts as long as this object. `invited` is an invite's fingerprint, if it has one.
  explicit Trust(std::filesystem::path known_servers = {}, std::string invited = {});
  /// Accepts every certificate, for load tests.
  static std::shared_ptr<Trust> accept_any();

  Verdict verdict() const { return verdict_; }
  const ShownCertificate& shown() const { return shown_; }
  /// What the server was known by: a fingerprint, `authority_pin`, or nothing.
  const std::string& pin() const { return pin_; }
  /// For inviting others to this server. It is empty under an authority, because keys change on renewal.
  std::string fingerprint_for_invite() const { return shown_.by_authority ? "" : shown_.fingerprint; }
  /// After `changed`: the key that was shown replaces the pin, as soon as the server has proved to hold it.
  void accept_change() { accepted_ = shown_.fingerprint; }
  /// One sentence if the pin could not be saved. The connection goes ahead.
  const std::string& save_failure() const { return save_failure_; }

  // The link calls these.
  /// Throws std::runtime_error, with one sentence for the player, to refuse.
  void verify(const Address& server, const ShownCertificate& shown);
  /// The server has proved that it holds the key that `verify` accepted.
  void confirm(const Address& server);

 private:
  std::filesystem::path known_servers_;
  std::string invited_;
  bool accepts_any_ = false;
  Verdict verdict_ = Verdict::none;
  ShownCertificate shown_;
  std::string pin_;
  std::string accepted_;
  std::string save_failure_;
};

}  // namespace stackrun::net
