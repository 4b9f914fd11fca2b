#include "common/net/trust.hpp"

#include "common/net/known_servers.hpp"

namespace stackrun::net {

Trust::Trust(std::filesystem::path known_servers, std::string invited)
    : known_servers_(std::move(known_servers)), invited_(std::move(invited)) {}

std::shared_ptr<Trust> Trust::accept_any() {
  auto trust = std::make_shared<Trust>();
  trust->accepts_any_ = true;
  return trust;
}

void Trust::verify(const Address& server, const ShownCertificate& shown) {
  shown_ = shown;
  verdict_ = Verdict::none;
  if (accepts_any_) return;
  if (!known_servers_.empty() && save_failure_.empty()) pin_ = read_pin(known_servers_, server);

  if (!invited_.empty() && invited_ != shown.fingerprint) {
    verdict_ = Verdict::not_as_invited;
    throw std::runtime_error("The server at " + server.text() +
                             " is not the one that the invite is for; ask for a new invite.");
  }
  if (shown.by_authority) {
    verdict_ = Verdict::authority;
  } else if (pin_.empty()) {
    verdict_ = invited_.empty() ? Verdict::first_use : Verdict::known;
  } else if (shown.fingerprint == pin_ || shown.fingerprint == accepted_) {
    verdict_ = Verdict::known;
  } else {
    // Even an invite does not override a pin without the player's consent, because anybody can write one.
    verdict_ = Verdict::changed;
    throw std::runtime_error("The certificate of " + server.text() +
                             (pin_ == authority_pin ? " is no longer a valid one from a public authority"
                                                    : " has changed since your last visit") +
                             ": either its host replaced it, or somebody is posing as the server.");
  }
}

void Trust::confirm(const Address& server) {
  const std::string pin = shown_.by_authority ? std::string(authority_pin) : shown_.fingerprint;
  if (pin == pin_) return;
  pin_ = pin;
  try {
    if (!known_servers_.empty()) write_pin(known_servers_, server, pin);
  } catch (const std::runtime_error& fault) {
    save_failure_ = fault.what();
  }
}

}  // namespace stackrun::net
