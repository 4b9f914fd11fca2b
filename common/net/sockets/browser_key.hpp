// A browser's identity: a P-256 key that proves itself with a signature, in WebCrypto's formats.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct evp_pkey_st;

namespace stackrun::net {

/// Cheap to copy.
class BrowserKey {
 public:
  /// A proof is the uncompressed public key, and then r and s of an ECDSA signature with SHA-256.
  static constexpr std::size_t proof_bytes = 65 + 64;

  /// The fingerprint of the key in `proof`, if it has signed `statement`.
  static std::optional<std::string> verify(std::string_view proof, std::string_view statement);

  /// A new key, kept nowhere, for a program that plays as a browser does.
  static BrowserKey make();
  std::string prove(std::string_view statement) const;
  std::string fingerprint() const;

 private:
  explicit BrowserKey(std::shared_ptr<evp_pkey_st> key) : key_(std::move(key)) {}

  std::shared_ptr<evp_pkey_st> key_;
};

}  // namespace stackrun::net
