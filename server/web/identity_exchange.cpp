#include "server/web/identity_exchange.hpp"

#include "common/net/sockets/browser_key.hpp"
#include "common/net/sockets/random_bytes.hpp"

namespace stackrun::web {

std::string identity_statement(std::string_view origin, std::string_view nonce) {
  return std::string("stackrun identity 1\n").append(origin).append("\n").append(nonce);
}

IdentityExchange::IdentityExchange(WebSocketLink& link, std::string_view origin) : link_(link) {
  const std::string nonce = net::random_bytes(nonce_bytes);
  statement_ = identity_statement(origin, nonce);
  unsent_ = identity_exchange_version + nonce;
}

IdentityExchange::Status IdentityExchange::advance() {
  unsent_.erase(0, link_.write(unsent_));
  if (!unsent_.empty() || !link_.read_message(answer_, 1 + net::BrowserKey::proof_bytes))
    return Status::waiting;
  if (!answer_.starts_with(identity_exchange_version)) return Status::refused;
  const std::string_view proof = std::string_view(answer_).substr(1);
  if (proof.empty()) return Status::done;
  std::optional<std::string> identity = net::BrowserKey::verify(proof, statement_);
  if (!identity) return Status::refused;
  link_.set_identity(std::move(*identity));
  return Status::done;
}

}  // namespace stackrun::web
