#include "common/net/sockets/credentials.hpp"

#include <array>
#include <cstring>

#include <boost/algorithm/hex.hpp>

#include "common/net/small_file.hpp"
#include "common/net/sockets/openssl.hpp"
#include "common/net/sockets/random_bytes.hpp"

namespace stackrun::net {
namespace {

namespace fs = std::filesystem;
using Role = Credentials::Role;

void add_extension(X509& certificate, int kind, const char* value) {
  const Owned<X509_EXTENSION> extension(X509V3_EXT_nconf_nid(nullptr, nullptr, kind, value));
  require_openssl(extension && X509_add_ext(&certificate, extension.get(), -1) == 1);
}

/// Firefox refuses, with no way past, a second certificate with the issuer and serial number of another.
std::uint64_t random_serial_number() {
  std::uint64_t number = 0;
  std::memcpy(&number, random_bytes(sizeof number).data(), sizeof number);
  return number | 1U;
}

/// It never expires, because trust is in the key, and so no machine's clock matters.
Owned<X509> sign_own_certificate(EVP_PKEY& key, Role role) {
  const bool server = role == Role::server;
  Owned<X509> owned(X509_new());
  X509* const certificate = owned.get();
  const Owned<X509_NAME> name(X509_NAME_new());
  require_openssl(owned && name);
  const auto* const text =
      reinterpret_cast<const unsigned char*>(server ? "Stackrun server" : "Stackrun player");
  if (server) {
    add_extension(*certificate, NID_subject_alt_name, "DNS:localhost,IP:127.0.0.1,IP:::1");
    add_extension(*certificate, NID_ext_key_usage, "serverAuth");
  }
  require_openssl(X509_set_version(certificate, X509_VERSION_3) == 1 &&
                  ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), random_serial_number()) == 1 &&
                  ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "20000101000000Z") == 1 &&
                  ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") == 1 &&
                  X509_NAME_add_entry_by_txt(name.get(), "CN", MBSTRING_ASC, text, -1, -1, 0) == 1 &&
                  X509_set_subject_name(certificate, name.get()) == 1 &&
                  X509_set_issuer_name(certificate, name.get()) == 1 &&
                  X509_set_pubkey(certificate, &key) == 1 &&
                  X509_sign(certificate, &key, server ? EVP_sha256() : nullptr) > 0);
  return owned;
}

std::string pem_of(const Credentials::Keys& keys) {
  const Owned<BIO> out(BIO_new(BIO_s_mem()));
  require_openssl(
      out &&
      PEM_write_bio_PrivateKey(out.get(), keys.key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1 &&
      PEM_write_bio_X509(out.get(), keys.chain.front().get()) == 1);
  char* text = nullptr;
  const auto size = static_cast<std::size_t>(BIO_get_mem_data(out.get(), &text));
  return {text, size};
}

Owned<BIO> open_pem(const fs::path& file) {
  const std::string text = read_small_file(file);
  Owned<BIO> stream(BIO_new(BIO_s_mem()));
  require_openssl(stream && BIO_write(stream.get(), text.data(), static_cast<int>(text.size())) >= 0);
  BIO_set_mem_eof_return(stream.get(), 0);
  return stream;
}

/// Without this, OpenSSL would prompt on the terminal.
int no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*context*/) { return -1; }

}  // namespace

Credentials Credentials::make(Role role) {
  // Every TLS library can check a P-256 server, and OpenSSL signs fastest with it.
  const bool server = role == Role::server;
  auto keys = std::make_shared<Keys>();
  keys->key.reset(server ? EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256")
                         : EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519"));
  require_openssl(keys->key != nullptr);
  keys->chain.push_back(sign_own_certificate(*keys->key, role));
  return Credentials(std::move(keys));
}

Credentials Credentials::load_or_make(const fs::path& file, Role role) {
  if (std::error_code unreadable; !fs::exists(file, unreadable)) {
    const std::string heading = "Stackrun key, version 1. Keep it private: whoever has it can pose as you.\n";
    write_small_file(file, heading + pem_of(make(role).keys()), IfPresent::keep);
  }
  Credentials credentials = load(file, file);
  if (role == Role::player && EVP_PKEY_get_id(credentials.keys().key.get()) != EVP_PKEY_ED25519) {
    throw std::runtime_error(file.string() + " is not a player's identity, which is an Ed25519 key.");
  }
  return credentials;
}

Credentials Credentials::load(const fs::path& certificate, const fs::path& key) {
  auto keys = std::make_shared<Keys>();
  const Owned<BIO> chain = open_pem(certificate);
  while (X509* const next = PEM_read_bio_X509(chain.get(), nullptr, no_passphrase, nullptr)) {
    keys->chain.emplace_back(next);
  }
  keys->key.reset(PEM_read_bio_PrivateKey(open_pem(key).get(), nullptr, no_passphrase, nullptr));
  const bool paired =
      keys->key && !keys->chain.empty() && X509_check_private_key(keys->chain[0].get(), keys->key.get()) == 1;
  ERR_clear_error();
  if (keys->chain.empty()) throw std::runtime_error(certificate.string() + " holds no PEM certificate.");
  if (!keys->key) throw std::runtime_error(key.string() + " holds no PEM private key without a passphrase.");
  if (!paired) {
    throw std::runtime_error("The key in " + key.string() + " is not that of the first certificate in " +
                             certificate.string() + ".");
  }
  return Credentials(std::move(keys));
}

std::string Credentials::fingerprint() const { return fingerprint_of(*keys_->chain.front()); }

bool Credentials::self_signed() const { return X509_self_signed(keys_->chain.front().get(), 0) == 1; }

std::string fingerprint_of(const X509_PUBKEY& key) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  require_openssl(ASN1_item_digest(ASN1_ITEM_rptr(X509_PUBKEY), EVP_sha256(), const_cast<X509_PUBKEY*>(&key),
                                   digest.data(), nullptr) == 1);
  std::string text;
  boost::algorithm::hex_lower(digest, std::back_inserter(text));
  return text;
}

std::string fingerprint_of(const X509& certificate) {
  return fingerprint_of(*X509_get_X509_PUBKEY(&certificate));
}

}  // namespace stackrun::net
