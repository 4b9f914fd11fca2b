#include "common/net/sockets/browser_key.hpp"

#include <array>

#include <openssl/core_names.h>

#include "common/net/sockets/openssl.hpp"

namespace stackrun::net {
namespace {

constexpr int scalar_bytes = 32;
constexpr std::size_t point_bytes = 1 + 2 * scalar_bytes;
constexpr std::size_t max_der_signature_bytes = 72;

const unsigned char* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

/// Null unless the point is on the curve.
Owned<EVP_PKEY> public_key_at(std::string point) {
  std::string curve = "P-256";
  std::array parameters = {
      OSSL_PARAM_construct_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, curve.data(), 0),
      OSSL_PARAM_construct_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point.data(), point.size()),
      OSSL_PARAM_construct_end()};
  const Owned<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new_from_name(nullptr, "EC", nullptr));
  require_openssl(context && EVP_PKEY_fromdata_init(context.get()) == 1);
  EVP_PKEY* key = nullptr;
  EVP_PKEY_fromdata(context.get(), &key, EVP_PKEY_PUBLIC_KEY, parameters.data());
  return Owned<EVP_PKEY>(key);
}

std::vector<unsigned char> der_signature_of(std::string_view r_and_s) {
  const Owned<ECDSA_SIG> signature(ECDSA_SIG_new());
  const unsigned char* const bytes = unsigned_data(r_and_s);
  require_openssl(signature && ECDSA_SIG_set0(signature.get(), BN_bin2bn(bytes, scalar_bytes, nullptr),
                                              BN_bin2bn(bytes + scalar_bytes, scalar_bytes, nullptr)) == 1);
  std::vector<unsigned char> der(max_der_signature_bytes);
  unsigned char* end = der.data();
  require_openssl(i2d_ECDSA_SIG(signature.get(), &end) > 0);
  der.resize(end - der.data());
  return der;
}

bool has_signed(EVP_PKEY& key, std::string_view r_and_s, std::string_view statement) {
  const std::vector<unsigned char> der = der_signature_of(r_and_s);
  const Owned<EVP_MD_CTX> context(EVP_MD_CTX_new());
  require_openssl(context && EVP_DigestVerifyInit(context.get(), nullptr, EVP_sha256(), nullptr, &key) == 1);
  return EVP_DigestVerify(context.get(), der.data(), der.size(), unsigned_data(statement),
                          statement.size()) == 1;
}

std::string fingerprint_of_key(EVP_PKEY& key) {
  X509_PUBKEY* encoded = nullptr;
  require_openssl(X509_PUBKEY_set(&encoded, &key) == 1);
  return fingerprint_of(*Owned<X509_PUBKEY>(encoded));
}

}  // namespace

std::optional<std::string> BrowserKey::verify(std::string_view proof, std::string_view statement) {
  // OpenSSL also reads a hybrid form of this length, which could give one key a second fingerprint.
  if (proof.size() != proof_bytes || proof.front() != POINT_CONVERSION_UNCOMPRESSED) return std::nullopt;
  const Owned<EVP_PKEY> key = public_key_at(std::string(proof.substr(0, point_bytes)));
  const bool valid = key && has_signed(*key, proof.substr(point_bytes), statement);
  ERR_clear_error();
  return valid ? std::optional(fingerprint_of_key(*key)) : std::nullopt;
}

BrowserKey BrowserKey::make() {
  Owned<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"));
  require_openssl(key != nullptr);
  return BrowserKey(std::move(key));
}

std::string BrowserKey::prove(std::string_view statement) const {
  std::array<unsigned char, max_der_signature_bytes> der{};
  std::size_t der_bytes = der.size();
  const Owned<EVP_MD_CTX> context(EVP_MD_CTX_new());
  require_openssl(
      context && EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key_.get()) == 1 &&
      EVP_DigestSign(context.get(), der.data(), &der_bytes, unsigned_data(statement), statement.size()) == 1);
  const unsigned char* start = der.data();
  const Owned<ECDSA_SIG> signature(d2i_ECDSA_SIG(nullptr, &start, static_cast<long>(der_bytes)));

  std::array<unsigned char, proof_bytes> proof{};
  unsigned char* const r = proof.data() + point_bytes;
  require_openssl(signature &&
                  EVP_PKEY_get_octet_string_param(key_.get(), OSSL_PKEY_PARAM_PUB_KEY, proof.data(),
                                                  point_bytes, nullptr) == 1 &&
                  BN_bn2binpad(ECDSA_SIG_get0_r(signature.get()), r, scalar_bytes) > 0 &&
                  BN_bn2binpad(ECDSA_SIG_get0_s(signature.get()), r + scalar_bytes, scalar_bytes) > 0);
  return {proof.begin(), proof.end()};
}

std::string BrowserKey::fingerprint() const { return fingerprint_of_key(*key_); }

}  // namespace stackrun::net
